import { X } from 'lucide-react';
import { t } from '../../shared/text/index.ts';
import { Button, IconButton } from '../controls/Button.tsx';
import { ProblemText } from '../controls/Callout.tsx';
import { KeyHint } from '../controls/marks.tsx';
import { undo } from '../state/actions.ts';
import { dismissToast, useOverlays } from '../state/overlays.ts';

/** A toast lasts as long as its animation, which rests while it is hovered or focused. A problem stays. */
export function Toasts() {
  const { toast, toastNumber } = useOverlays();
  return (
    <div className="toasts" role="status">
      {toast && (
        <div
          key={toastNumber}
          className={'problem' in toast ? 'toast' : 'toast passing'}
          onAnimationEnd={dismissToast}
        >
          <span>{'problem' in toast ? <ProblemText problem={toast.problem} /> : toast.text}</span>
          {'offer' in toast && toast.offer && (
            <Button look="quiet" className="offer" title={toast.offer.hint} onClick={toast.offer.take}>
              {toast.offer.label}
            </Button>
          )}
          {'undoes' in toast && (
            <Button look="quiet" aria-keyshortcuts="z" onClick={() => void undo({ actionId: toast.undoes })}>
              {t('common.undo')}
              <KeyHint command="undo" />
            </Button>
          )}
          <IconButton icon={X} label={t('common.close')} onClick={dismissToast} />
        </div>
      )}
    </div>
  );
}
