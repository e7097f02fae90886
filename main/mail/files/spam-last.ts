import { setImmediate as nextTurn } from 'node:timers/promises';

/** Spam waits in memory up to this size. The files that hold the rest are read again. */
const WAITING_BYTES = 32 * 1024 * 1024;

interface Spam {
  label: 'spam';
  source: Buffer;
}

const isSpam = <Item extends object>(item: Item): item is Item & Spam =>
  'label' in item && item.label === 'spam';

/** All that the files give, with the spam after the rest. Each file is a function that reads it. */
export async function* spamLast<Item extends object>(
  files: AsyncIterable<() => AsyncIterable<Item>>,
  room = WAITING_BYTES,
): AsyncGenerator<Item> {
  const later: (() => AsyncIterable<Item> | Item[])[] = [];
  for await (const read of files) {
    const waiting: Item[] = [];
    let hasSpam = false;
    for await (const item of read()) {
      if (!isSpam(item)) {
        yield item;
        continue;
      }
      hasSpam = true;
      if ((room -= item.source.length) >= 0) waiting.push(item);
    }
    if (!hasSpam) continue;
    later.push(room >= 0 ? () => waiting.splice(0) : read);
    // Small files are read without a pause, and a long run of spam would leave the window unanswered.
    await nextTurn();
  }
  for (const read of later) for await (const item of read()) if (isSpam(item)) yield item;
}
