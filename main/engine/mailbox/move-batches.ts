import { SECOND } from '../time.ts';

export const MOVE_BATCH = 200;
/** Its UIDs still fit the 8,192 bytes that RFC 7162 advises for a command. */
const LARGEST_BATCH = 600;
const QUICK = 4 * SECOND;

/**
 * A batch takes the same round trips whatever its size, but a slow server must finish it before being given up as
 * silent. So batches grow for as long as each is moved quickly, and start small again after a slow one.
 */
export function* moveBatchesOf<Item>(items: Item[], now = () => performance.now()): Generator<Item[]> {
  for (let [start, size] = [0, MOVE_BATCH]; start < items.length;) {
    const startedAt = now();
    yield items.slice(start, (start += size));
    size = now() - startedAt < QUICK ? Math.min(size + MOVE_BATCH, LARGEST_BATCH) : MOVE_BATCH;
  }
}
