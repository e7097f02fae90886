import type { LucideIcon } from 'lucide-react';
import { useId, type ReactNode } from 'react';

interface Titled {
  title: string;
  lead?: ReactNode;
  children?: ReactNode;
}

/** A screen that fills the space beside the sidebar. */
export function Page({ title, lead, children }: Titled) {
  return (
    <div className="page" tabIndex={0} role="region" aria-label={title}>
      <div className="page-column">
        <header>
          <h1>{title}</h1>
          {lead && <p className="lead">{lead}</p>}
        </header>
        {children}
      </div>
    </div>
  );
}

export function Card({ title, lead, aside, children }: Titled & { aside?: ReactNode }) {
  const id = useId();
  return (
    <section className="card" aria-labelledby={id}>
      <header>
        <div>
          <h2 id={id}>{title}</h2>
          {lead && <p className="hint">{lead}</p>}
        </div>
        {aside}
      </header>
      {children}
    </section>
  );
}

export function Placeholder({
  icon: Icon,
  tone = 'info',
  title,
  lead,
  children,
}: Titled & { icon: LucideIcon; tone?: 'info' | 'good' | 'unsure' }) {
  return (
    <div className={`placeholder tone-${tone}`}>
      <span className="emblem">
        <Icon />
      </span>
      <h2>{title}</h2>
      <p className="hint">{lead}</p>
      {children}
    </div>
  );
}

export function Logo({ size }: { size: number }) {
  return <img src="../icons/icon.svg" width={size} height={size} alt="" />;
}
