import { X } from 'lucide-react';
import { Dialog } from 'radix-ui';
import { useState, type ReactNode } from 'react';
import { t } from '../../shared/text/index.ts';
import { closeDialog } from '../state/overlays.ts';
import { IconButton } from './Button.tsx';

export function Modal({ title, children }: { title: string; children?: ReactNode }) {
  // These dialogs have no trigger element that Radix could hand the focus back to.
  const [opener] = useState(document.activeElement);
  return (
    <Dialog.Root open onOpenChange={closeDialog}>
      <Dialog.Portal>
        <Dialog.Overlay className="backdrop">
          <Dialog.Content
            className="dialog stack"
            aria-describedby={undefined}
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
