import { create } from 'zustand';
import { holdPageWhile, pack, unpack } from './carried.ts';
import { runOnceShown } from './commands.ts';
import { request } from './requests.ts';

export const useHasTakenOver = create(() => false);

/** What is typed into a form may be a password, so it never leaves the page. A search is handed on. */
function holdPageForTyping(): void {
  const typedIn = new WeakSet<EventTarget>();
  window.addEventListener('input', ({ target }) => target && typedIn.add(target));
  const fields = () =>
    document.querySelectorAll<HTMLInputElement>('input:not([type=search], [type=checkbox], [type=radio])');
  holdPageWhile(() => [...fields()].some((field) => typedIn.has(field) && field.value !== ''));
}

/** Goes on from where the last page was closed, and hands over in turn when the shell asks. */
export async function takeOver(): Promise<void> {
  holdPageForTyping();
  window.mailsift.on('unseen', () => {
    const state = pack();
    if (state) void request('handOver', { state });
  });
  try {
    const { state, command } = await request('takeOver');
    if (state) unpack(state);
    if (command) runOnceShown(command);
  } finally {
    useHasTakenOver.setState(true, true);
  }
}
