import { CircleAlert, Info, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { reportOf, type ProblemReport } from '../../shared/problem.ts';
import { t } from '../../shared/text/index.ts';
import { problemText } from '../../shared/text/problem-text.ts';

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

/** A refused certificate is told in brief, since its fingerprint is shown where it can be trusted. */
export function ProblemText({ problem }: { problem: ProblemReport }) {
  return problem.fingerprint ? t(`problem.${problem.code}`) : problemText(problem);
}

export function ErrorCallout({ error }: { error: unknown }) {
  if (!error) return null;
  return (
    <Callout tone="spam" icon={CircleAlert} role="alert">
      <ProblemText problem={reportOf(error)} />
    </Callout>
  );
}
