/** How many messages one command may work on (RFC 9738). Past that, a server cuts its answer short. */
export function messageLimit(capabilities: Iterable<string>): number {
  for (const name of capabilities) {
    const [, limit] = /^MESSAGELIMIT=([1-9]\d*)$/.exec(name) ?? [];
    if (limit) return Number(limit);
  }
  return Infinity;
}

/**
 * Ranges of sequence numbers that cover a folder, from the newest down. Mail that is expunged meanwhile
 * lowers later numbers, so in this order a message may be seen twice, but is never missed.
 */
export function* stretches(count: () => number, size: number): Generator<string> {
  for (let last = count(); last > 0; last = Math.min(last - size, count()))
    yield `${Math.max(1, last - size + 1)}:${last}`;
}
