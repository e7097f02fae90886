import { useEffect, useEffectEvent } from 'react';
import { COMMAND_KEYS, COMMAND_NAMES, type CommandName } from '../../shared/commands.ts';
import { useOverlays } from './overlays.ts';

export const isMac = navigator.userAgent.includes('Macintosh');

type Handlers = Partial<Record<CommandName, () => void>>;

const listeners = new Set<(name: CommandName) => void>();

let awaited: CommandName | null = null;

function run(name: CommandName): void {
  if (!useOverlays.getState().dialog) for (const listener of listeners) listener(name);
}

/** For a command that opened the window, and so has nothing to act on yet. */
export function runOnceShown(name: CommandName): void {
  awaited = name;
}

function runAwaited(): void {
  if (awaited) run(awaited);
  awaited = null;
}

/** Answers commands, from keys and from the native menu alike, for as long as the component is shown. */
export function useCommands(handlers: Handlers): void {
  const handle = useEffectEvent((name: CommandName) => handlers[name]?.());
  useEffect(() => {
    const listener = (name: CommandName) => handle(name);
    listeners.add(listener);
    // By then the rest of the screen listens too.
    if (awaited) setTimeout(runAwaited);
    return () => void listeners.delete(listener);
  }, []);
}

export function isTyping(target: EventTarget | null): boolean {
  return target instanceof Element && target.matches('input:not([type=checkbox]), select');
}

export function handleCommandKey(event: KeyboardEvent): void {
  const modified = isMac ? event.metaKey : event.ctrlKey;
  if (event.altKey || event.isComposing || (isMac ? event.ctrlKey : event.metaKey)) return;
  // Mod+Shift+Z means redo, which must not undo one more step.
  if (modified && event.shiftKey && /^[a-z]$/i.test(event.key)) return;
  // A Chinese layout gives the full-width form of a punctuation mark.
  const pressed = `${modified ? 'Mod+' : ''}${event.key.normalize('NFKC').toLowerCase()}`;
  const name = COMMAND_NAMES.find((command) => COMMAND_KEYS[command].some((key) => key === pressed));
  if (!name || useOverlays.getState().dialog) return;
  if (isTyping(event.target) && (!modified || name === 'undo' || name === 'selectAll')) return;
  event.preventDefault();
  // A key held down a moment too long should not decide a run of unseen messages.
  if (!event.repeat || name === 'next' || name === 'previous') run(name);
}

export function listenForCommands(): void {
  window.addEventListener('keydown', handleCommandKey);
  window.mailsift.on('command', run);
}
