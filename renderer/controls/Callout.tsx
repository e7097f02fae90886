import { CircleAlert, Info, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { reportOf, type ProblemCode, type ProblemReport } from '../../shared/problem.ts';
import { t } from '../../shared/text/index.ts';

interface Props {
  tone?: 'info' | 'unsure' | 'spam';
  icon?: LucideIcon;
  role?: 'alert' | 'status';
  actions?: ReactNode;
  children: ReactNode;
}

export function Callout({ tone = 'info', icon: Icon = Info, role, actions, children }: Props) {
  return (
    <div className={`callout tone-${tone}`} role={role}>
      <Icon />
      <div className="callout-body">
        <div className="callout-text">{children}</div>
        {actions && <div className="buttons">{actions}</div>}
      </div>
    </div>
  );
}

/** Problems whose code says it all. For the rest, the engine's own sentence names the particular cause. */
const SELF_EXPLAINING: ProblemCode[] = [
  'wrong-password',
  'password-needed',
  'sign-in-needed',
  'unknown-host',
  'no-server-found',
  'untrusted-certificate',
  'changed-certificate',
  'no-encryption',
  'offline',
  'throttled',
  'mailbox-full',
  'disk-full',
  'damaged-database',
  'newer-database',
];

export function ProblemText({ problem }: { problem: ProblemReport }) {
  return (
    <>
      {t(`problem.${problem.code}`)}{' '}
      {!SELF_EXPLAINING.includes(problem.code) && <span lang="en">{problem.message}</span>}
    </>
  );
}

export function ErrorCallout({ error }: { error: unknown }) {
  if (!error) return null;
  return (
    <Callout tone="spam" icon={CircleAlert} role="alert">
      <ProblemText problem={reportOf(error)} />
    </Callout>
  );
}
