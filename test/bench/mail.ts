import { readFileSync } from 'node:fs';
import { seededRandom, shuffle } from '../../main/classifier/random.ts';
import { readIndex } from '../../main/lab/corpus-index.ts';
import { byteString, preambleLength } from '../../main/mail/canonical.ts';
import { parseMail } from '../../main/mail/parse-mail.ts';

export interface Letter {
  spam: boolean;
  /** Without any mbox separator. */
  source: Buffer;
}

function shuffled<Item>(items: Item[]): Item[] {
  const order = Int32Array.from(items.keys());
  shuffle(order, order.length, seededRandom(1));
  return Array.from(order, (at) => items[at]);
}

/** The mail of several corpora in a fixed order. The first `leading` come from as few of them as will do. */
export async function readCorpora(corpora: string[], leading: number): Promise<Letter[]> {
  const entries = (await Promise.all(corpora.map(readIndex))).flat();
  return [...shuffled(entries.slice(0, leading)), ...shuffled(entries.slice(leading))].map(
    ({ path, label }) => {
      const file = readFileSync(path);
      return {
        spam: label === 'spam',
        source: file.subarray(preambleLength(byteString(file, 1024))),
      };
    },
  );
}

const HEAVY_BYTES = 20_000;
export type Kind = 'English' | 'Chinese' | 'heavy HTML';

async function kindOf({ source }: Letter): Promise<Kind> {
  if (source.length > HEAVY_BYTES && /content-type: *text\/html/i.test(byteString(source)))
    return 'heavy HTML';
  return /\p{sc=Han}{4}/u.test((await parseMail(source, [])).digest.text) ? 'Chinese' : 'English';
}

export async function byKind(letters: Letter[]): Promise<Map<Kind, Letter[]>> {
  const found: Kind[] = [];
  for (const letter of letters) found.push(await kindOf(letter));
  return Map.groupBy(letters, (_, at) => found[at]);
}

/** Goes round the letters. A numbered header gives each copy its own fingerprint, and so its own work. */
export function* copiesOf(letters: Letter[], count: number, first = 0): Generator<Letter> {
  for (let number = first; number < first + count; number++) {
    const { spam, source } = letters[number % letters.length];
    yield { spam, source: Buffer.concat([Buffer.from(`X-Copy: ${number}\n`), source]) };
  }
}
