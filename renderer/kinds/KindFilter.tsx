import { type Kind, KINDS } from '../../shared/kinds.ts';
import { t } from '../../shared/text/index.ts';
import { goTo } from '../state/navigation.ts';

/** Another filter is another list, whose button must get the focus back. */
let wasPressed = false;

function keepFocus(button: HTMLButtonElement | null) {
  if (wasPressed) button?.focus();
  if (button) wasPressed = false;
}

export function KindFilter({ shown }: { shown: Kind | undefined }) {
  return (
    <div className="segments kind-filter" role="group" aria-label={t('kind.filter')}>
      {[undefined, ...KINDS].map((kind) => (
        <button
          key={kind ?? 'all'}
          ref={kind === shown ? keepFocus : undefined}
          aria-pressed={kind === shown}
          onClick={() => {
            wasPressed = kind !== shown;
            goTo('inbox', { kind });
          }}
        >
          {t(`kind.${kind ?? 'all'}`)}
        </button>
      ))}
    </div>
  );
}
