import { useEffect, useEffectEvent, useState } from 'react';

/*
 * In the tray the page is closed, and a new one is opened when the person comes back. Each part of the
 * interface says here what the next page needs of it, as plain data, or that it cannot be closed yet.
 */

const readers = new Map<string, () => unknown>();
const writers = new Map<string, (value: never) => void>();
const holds: (() => boolean)[] = [];
/** What the last page left, and no part of this one has yet taken. */
const inherited = new Map<string, unknown>();

function deliver(): void {
  for (const [name, write] of writers) {
    if (inherited.has(name)) write(inherited.get(name) as never);
    inherited.delete(name);
  }
}

/** For state that lasts as long as the page. */
export function carry<Value>(name: string, read: () => Value, write: (value: Value) => void): void {
  readers.set(name, read);
  writers.set(name, write);
  deliver();
}

/** What a component held when the last page was closed. Only its first showing gets it. */
export const carriedFor = <Value>(name: string) => inherited.get(name) as Value | undefined;

/** Hands a value on if the page is closed while the component is shown. */
export function useCarrying(name: string, read: () => unknown): void {
  const latest = useEffectEvent(read);
  useEffect(() => {
    inherited.delete(name);
    readers.set(name, () => latest());
    return () => void readers.delete(name);
  }, [name]);
}

export function useCarriedState<Value>(name: string, initial: Value) {
  const state = useState(carriedFor<Value>(name) ?? initial);
  useCarrying(name, () => state[0]);
  return state;
}

export function holdPageWhile(isNeeded: () => boolean): void {
  holds.push(isNeeded);
}

/** Null while the page must stay. */
export function pack(): Map<string, unknown> | null {
  if (holds.some((isNeeded) => isNeeded())) return null;
  return new Map([...inherited, ...[...readers].map(([name, read]) => [name, read()] as const)]);
}

export function unpack(state: Map<string, unknown>): void {
  for (const [name, value] of state) inherited.set(name, value);
  deliver();
}
