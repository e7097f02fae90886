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

interface FailureProps {
  problem: ProblemReport | null;
  onTrust: (fingerprint: string) => void;
}

/** Names why a login failed and, for a refused certificate, offers to trust that one. */
export function LoginFailure({ problem, onTrust }: FailureProps) {
  if (!problem) return null;
  const { fingerprint } = problem;
  return (
    <Callout tone={fingerprint ? 'unsure' : 'spam'} icon={ShieldAlert} role="alert">
      <div className="stack tight" ref={bringIntoView}>
        <p>
          <ProblemText problem={problem} />
        </p>
        {fingerprint && (
          <>
            <p>{t('certificate.explanation')}</p>
            <code className="block">{fingerprint}</code>
            <Button onClick={() => onTrust(fingerprint)}>{t('certificate.trust')}</Button>
          </>
        )}
      </div>
    </Callout>
  );
}
