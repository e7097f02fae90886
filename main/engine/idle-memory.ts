const NOTABLE_GROWTH_BYTES = 16 * 1024 * 1024;

/** The one way to a collection that also shrinks the heap. The session is within this process, and opens no port. */
async function collectGarbage(): Promise<void> {
  const { Session } = await import('node:inspector/promises');
  const session = new Session();
  session.connect();
  await session.post('HeapProfiler.collectGarbage').finally(() => session.disconnect());
}

/**
 * V8 keeps what a burst of mail made it take for as long as the program idles. Gives a function, to be called
 * now and then, that hands it back once `activity` has stayed the same from one call to the next.
 */
export function idleMemoryReleaser(activity: () => string): () => Promise<void> {
  let [lastActivity, leastBytes] = [activity(), process.memoryUsage.rss()];
  return async () => {
    const isQuiet = lastActivity === (lastActivity = activity());
    const bytes = process.memoryUsage.rss();
    leastBytes = Math.min(leastBytes, bytes);
    if (!isQuiet || bytes < leastBytes + NOTABLE_GROWTH_BYTES) return;
    leastBytes = bytes;
    await collectGarbage();
  };
}
