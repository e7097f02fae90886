import { FolderOpen } from 'lucide-react';
import { t } from '../../shared/text/index.ts';
import { Button } from '../controls/Button.tsx';
import { ErrorCallout } from '../controls/Callout.tsx';
import { Logo } from '../controls/layout.tsx';
import { perform } from '../state/actions.ts';
import { refreshAll } from '../state/requests.ts';

/** Shown when the engine cannot run at all. */
export function Failure({ error }: { error: Error }) {
  return (
    <main className="centred">
      <div className="panel stack">
        <Logo size={48} />
        <h1>{t('failure.title')}</h1>
        <ErrorCallout error={error} />
        <p>{t('failure.mailIsSafe')}</p>
        <div className="buttons">
          <Button look="primary" onClick={() => void refreshAll()}>
            {t('common.tryAgain')}
          </Button>
          <Button icon={FolderOpen} onClick={() => void perform('showDataFolder')}>
            {t('failure.showFolder')}
          </Button>
        </div>
      </div>
    </main>
  );
}
