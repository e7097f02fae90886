import { LoaderCircle, type LucideIcon } from 'lucide-react';
import type { ComponentProps } from 'react';

interface Props extends ComponentProps<'button'> {
  look?: 'normal' | 'primary' | 'quiet' | 'link' | 'danger';
  icon?: LucideIcon;
  /** Shows a spinner and ignores presses, without giving up the focus as `disabled` would. */
  busy?: boolean;
  /** Each click of a double click counts. Elsewhere the second would act on whatever the first has brought up. */
  repeats?: boolean;
}

export function Button({
  look = 'normal',
  icon: Icon,
  busy,
  repeats,
  className = '',
  children,
  onClick,
  ...rest
}: Props) {
  return (
    <button
      type="button"
      className={`button ${look} ${className}`}
      aria-disabled={busy || undefined}
      onClick={(event) =>
        busy || (event.detail > 1 && !repeats) ? event.preventDefault() : onClick?.(event)
      }
      {...rest}
    >
      {busy ? <LoaderCircle className="spinning" /> : Icon && <Icon />}
      {children}
    </button>
  );
}

export function IconButton({ label, ...rest }: Props & { label: string; icon: LucideIcon }) {
  return <Button look="quiet" className="icon-only" aria-label={label} title={label} {...rest} />;
}
