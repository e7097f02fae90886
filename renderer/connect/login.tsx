import { ExternalLink, ShieldAlert } from 'lucide-react';
import type { ProblemReport } from '../../shared/problem.ts';
import { t } from '../../shared/text/index.ts';
import { Button } from '../controls/Button.tsx';
import { Callout, ProblemText } from '../controls/Callout.tsx';

export function LoginButton({
  inBrowser,
  busy,
  label,
}: {
  inBrowser: boolean;
  busy: boolean;
  label: string;
}) {
  const [ready, waiting] = inBrowser
    ? [t('connect.inBrowser'), t('connect.waitingForBrowser')]
    : [label, t('connect.connecting')];
  return (
    <Button type="submit" look="primary" icon={inBrowser ? ExternalLink : undefined} busy={busy}>
      {busy ? waiting : ready}
    </Button>
  );
}

/** In a small window the form is taller than the screen. */
const bringIntoView = (element: HTMLElement | null) => void element?.scrollIntoView({ block: 'center' });

/** Eight bytes to a line, so that it can be compared by eye. */
function Fingerprint({ value }: { value: string }) {
  return (
    <code className="block fingerprint">
      {value.match(/.{1,24}/g)?.map((line, index) => (
        <span key={index}>{line}</span>
      ))}
    </code>
  );
}

interface FailureProps {
  problem: ProblemReport | null;
  onTrust: (fingerprint: string) => void;
}

/** Names why a login failed and, for a refused certificate, offers to trust that one. */
export function LoginFailure({ problem, onTrust }: FailureProps) {
  if (!problem) return null;
  const { code, fingerprint } = problem;
  const changed = code === 'changed-certificate';
  return (
    <Callout tone={fingerprint && !changed ? 'unsure' : 'spam'} icon={ShieldAlert} role="alert">
      <div className="stack tight" ref={bringIntoView}>
        <p>
          <ProblemText problem={problem} />
        </p>
        {(code === 'offline' || code === 'unknown-host') && <p>{t('connect.checkServer')}</p>}
        {fingerprint && (
          <>
            <p>{changed ? t('certificate.changed') : t('certificate.explanation')}</p>
            <Fingerprint value={fingerprint} />
            <Button onClick={() => onTrust(fingerprint)}>
              {changed ? t('certificate.trustNew') : t('certificate.trust')}
            </Button>
          </>
        )}
      </div>
    </Callout>
  );
}
