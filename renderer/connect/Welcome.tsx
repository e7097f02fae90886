import { useMutation } from '@tanstack/react-query';
import { FlaskConical, Hand, Lock, ShieldCheck } from 'lucide-react';
import { t } from '../../shared/text/index.ts';
import { Button } from '../controls/Button.tsx';
import { Logo } from '../controls/layout.tsx';
import { importData, perform } from '../state/actions.ts';
import { ConnectForm } from './ConnectForm.tsx';

const PROMISES = [
  ['safe', ShieldCheck],
  ['private', Lock],
  ['asksFirst', Hand],
] as const;

export default function Welcome() {
  const sample = useMutation({ mutationFn: () => perform('openSample') });
  return (
    <main className="centred">
      <div className="welcome">
        <div className="welcome-pitch stack">
          <div className="brand">
            <Logo size={44} />
            Mailsift
          </div>
          <h1>{t('welcome.title')}</h1>
          <p className="lead">{t('welcome.lead')}</p>
          <ul className="promises">
            {PROMISES.map(([key, Icon]) => (
              <li key={key}>
                <Icon />
                {t(`welcome.${key}`)}
              </li>
            ))}
          </ul>
        </div>
        <div className="welcome-start">
          <div className="panel stack">
            <h2>{t('connect.title')}</h2>
            <ConnectForm />
            <p className="divider">{t('welcome.or')}</p>
            <div className="welcome-sample">
              <Button icon={FlaskConical} busy={sample.isPending} onClick={() => sample.mutate()}>
                {t('welcome.sample')}
              </Button>
              <p className="hint">{t('welcome.sampleHint')}</p>
            </div>
          </div>
          <Button look="link" onClick={() => void importData()}>
            {t('welcome.import')}
          </Button>
        </div>
      </div>
    </main>
  );
}
