export function* batchesOf<Item>(items: readonly Item[], size: number): Generator<Item[]> {
  for (let start = 0; start < items.length; start += size) yield items.slice(start, start + size);
}

const FIRST_BATCH = 10;

/**
 * A batch ends at a number of items or of bytes, so that large items do not fill the memory. The first few are
 * small, so that there is soon a result.
 */
export async function* batchesFrom<Item>(
  items: AsyncIterable<Item>,
  most: { items: number; bytes: number },
  bytesOf: (item: Item) => number,
): AsyncGenerator<Item[]> {
  let [batch, bytes, size] = [[] as Item[], 0, FIRST_BATCH];
  for await (const item of items) {
    bytes += bytesOf(item);
    if (batch.push(item) < Math.min(size, most.items) && bytes < most.bytes) continue;
    yield batch;
    [batch, bytes, size] = [[], 0, 2 * size];
  }
  if (batch.length > 0) yield batch;
}

/**
 * Works on up to `atOnce` items side by side, and gives the results in order. However it ends, no work is
 * left running.
 */
export async function* overlapping<Item, Result>(
  items: Iterable<Item> | AsyncIterable<Item>,
  atOnce: number,
  work: (item: Item) => Promise<Result>,
): AsyncGenerator<Result> {
  const running: Promise<Result>[] = [];
  try {
    for await (const item of items) {
      const result = work(item);
      // A failure is thrown when its turn comes, and must not count as unhandled until then.
      result.catch(() => {});
      if (running.push(result) >= atOnce) yield* running.splice(0, 1);
    }
    yield* running;
  } finally {
    await Promise.allSettled(running);
  }
}

/** Runs jobs one at a time, in the order given. */
export function oneAtATime(): <Result>(job: () => Promise<Result>) => Promise<Result> {
  let last: Promise<unknown> = Promise.resolve();
  return (job) => {
    const result = last.then(job);
    last = result.catch(() => {});
    return result;
  };
}
