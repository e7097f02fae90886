import { create } from 'zustand';
import type { ProblemReport } from '../../shared/problem.ts';

export type OpenDialog =
  | { kind: 'help' }
  | { kind: 'connect' }
  | { kind: 'link'; url: string }
  | { kind: 'sign-in'; accountId: number; editing?: boolean }
  | { kind: 'remove-account'; accountId: number };

export type Toast = { text: string; undoes?: number } | { problem: ProblemReport };

interface Overlays {
  dialog: OpenDialog | null;
  toast: Toast | null;
  /** Tells one toast from the next, even where they say the same. */
  toastNumber: number;
}

export const useOverlays = create<Overlays>(() => ({ dialog: null, toast: null, toastNumber: 0 }));

export const openDialog = (dialog: OpenDialog): void => useOverlays.setState({ dialog });
export const closeDialog = (): void => useOverlays.setState({ dialog: null });
export const dismissToast = (): void => useOverlays.setState({ toast: null });

export function showToast(toast: Toast): void {
  useOverlays.setState(({ toastNumber }) => ({ toast, toastNumber: toastNumber + 1 }));
}
