import { X } from 'lucide-react';
import { Dialog } from 'radix-ui';
import { useState, type MouseEvent, type ReactNode } from 'react';
import { t } from '../../shared/text/index.ts';
import { closeDialog } from '../state/overlays.ts';
import { IconButton } from './Button.tsx';

/** Not on the backdrop's scroll bar, nor at the second click of two: the first may have opened or shrunk the dialog. */
function closeFromBackdrop({ target, currentTarget, button, detail, clientX }: MouseEvent): void {
  if (target === currentTarget && button === 0 && detail === 1 && clientX < currentTarget.clientWidth)
    closeDialog();
}

export function Modal({ title, children }: { title: string; children?: ReactNode }) {
  // These dialogs have no trigger element that Radix could hand the focus back to.
  const [opener] = useState(document.activeElement);
  return (
    <Dialog.Root open onOpenChange={closeDialog}>
      <Dialog.Portal>
        <Dialog.Overlay className="backdrop" onMouseDown={closeFromBackdrop}>
          <Dialog.Content
            className="dialog stack"
            aria-describedby={undefined}
            onPointerDownOutside={(event) => event.preventDefault()}
            onCloseAutoFocus={() => opener instanceof HTMLElement && opener.focus()}
          >
            <Dialog.Title>{title}</Dialog.Title>
            {children}
            <IconButton icon={X} label={t('common.close')} onClick={closeDialog} />
          </Dialog.Content>
        </Dialog.Overlay>
      </Dialog.Portal>
    </Dialog.Root>
  );
}
