import { create } from 'zustand';
import type { ProblemReport } from '../../shared/problem.ts';
import { carry, holdPageWhile } from './carried.ts';

export type OpenDialog =
  | { kind: 'help' }
  | { kind: 'connect' }
  | { kind: 'link'; url: string }
  | { kind: 'sign-in'; accountId: number; editing?: boolean }
  | { kind: 'remove-account'; accountId: number };

interface Notice {
  text: string;
  undoes?: number;
  /** A better step than the one just taken. */
  offer?: { label: string; hint: string; take: () => void };
}

export type Toast = Notice | { problem: ProblemReport };

interface Overlays {
  dialog: OpenDialog | null;
  toast: Toast | null;
  /** Tells one toast from the next, even where they say the same. */
  toastNumber: number;
}

export const useOverlays = create<Overlays>(() => ({ dialog: null, toast: null, toastNumber: 0 }));

holdPageWhile(() => useOverlays.getState().dialog !== null);
// An outcome may have come while the window was in the tray. That of a key or click was seen at the time.
carry(
  'toast',
  () => {
    const { toast } = useOverlays.getState();
    return toast && ('undoes' in toast || 'offer' in toast) ? null : toast;
  },
  (toast) => useOverlays.setState({ toast }),
);

export const openDialog = (dialog: OpenDialog): void => useOverlays.setState({ dialog });
export const closeDialog = (): void => useOverlays.setState({ dialog: null });
export const dismissToast = (): void => useOverlays.setState({ toast: null });

export const isAbout = (toast: Toast | null, actionId: number): toast is Notice =>
  toast !== null && 'undoes' in toast && toast.undoes === actionId;

/** Says more of an action, unless the person has gone on to another. */
export function amendToast(actionId: number, change: Partial<Notice>): void {
  const { toast } = useOverlays.getState();
  if (isAbout(toast, actionId)) showToast({ ...toast, ...change });
}

/** Brings a toast's words up to date, if it still shows them, and does not begin it anew. */
export function rewordToast(actionId: number, before: string, text: string): void {
  const { toast } = useOverlays.getState();
  if (isAbout(toast, actionId) && toast.text === before) useOverlays.setState({ toast: { ...toast, text } });
}

export function showToast(toast: Toast): void {
  useOverlays.setState(({ toastNumber }) => ({ toast, toastNumber: toastNumber + 1 }));
}
