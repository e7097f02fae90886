import { getHeapStatistics } from 'node:v8';

const NOTABLE_GROWTH_BYTES = 12 * 1024 * 1024;

const heapBytes = () => getHeapStatistics().total_physical_size;

/** The one way to a collection that also shrinks the heap. The session is within this process, and opens no port. */
async function collectGarbage(): Promise<void> {
  const { Session } = await import('node:inspector/promises');
  const session = new Session();
  session.connect();
  await session.post('HeapProfiler.collectGarbage').finally(() => session.disconnect());
}

/**
 * V8 can keep what a burst of mail made it take, some 80 MB, for minutes on end. Gives a function, to be called
 * now and then, that hands it back once `activity` has stayed the same from one call to the next.
 */
export function idleMemoryReleaser(activity: () => string): () => Promise<void> {
  let [lastActivity, leastBytes] = [activity(), heapBytes()];
  return async () => {
    const isQuiet = lastActivity === (lastActivity = activity());
    const bytes = heapBytes();
    leastBytes = Math.min(leastBytes, bytes);
    if (!isQuiet || bytes < leastBytes + NOTABLE_GROWTH_BYTES) return;
    leastBytes = bytes;
    await collectGarbage();
  };
}
