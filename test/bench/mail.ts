import { readFileSync } from 'node:fs';
import { seededRandom, shuffle } from '../../main/classifier/random.ts';
import { readIndex } from '../../main/lab/corpus-index.ts';
import { byteString, preambleLength } from '../../main/mail/canonical.ts';

export interface Letter {
  spam: boolean;
  /** Without any mbox separator. */
  source: Buffer;
}

/** The mail of several corpora, mixed in a fixed order. */
export async function readCorpora(corpora: string[]): Promise<Letter[]> {
  const entries = (await Promise.all(corpora.map(readIndex))).flat();
  const order = Int32Array.from(entries.keys());
  shuffle(order, order.length, seededRandom(1));
  return Array.from(order, (at) => {
    const file = readFileSync(entries[at].path);
    return {
      spam: entries[at].label === 'spam',
      source: file.subarray(preambleLength(byteString(file, 1024))),
    };
  });
}

/** Goes round the letters. A numbered header gives each copy its own fingerprint, and so its own work. */
export function* copiesOf(letters: Letter[], count: number, first = 0): Generator<Letter> {
  for (let number = first; number < first + count; number++) {
    const { spam, source } = letters[number % letters.length];
    yield { spam, source: Buffer.concat([Buffer.from(`X-Copy: ${number}\n`), source]) };
  }
}
