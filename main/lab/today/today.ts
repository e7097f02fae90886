import { CHINESE } from './chinese.ts';
import { bodyOf, envelopeOf, headersOf, READER } from './compose.ts';
import { ENGLISH_GOOD } from './english-good.ts';
import { ENGLISH_SPAM } from './english-spam.ts';
import type { Genre } from './genre.ts';
import { isFromPerson, newSender, type Sender } from './senders.ts';
import { diceOf, fill, type Dice } from './wording.ts';

// All of this mail is model-written. Its people and firms are made up.

export interface TodaysMessage extends Pick<Genre, 'label' | 'kind' | 'language'> {
  genre: string;
  source: Buffer;
}

export interface Edition {
  seed: number;
  /** The part whose wording no setting was chosen on. */
  heldOut: boolean;
}

/** Letters that come only once arrive after this share of the corpus, when its usual spam has been seen. */
const ONE_OFFS_FROM = 0.5;

function partOf(genre: Genre, heldOut: boolean): Genre {
  const half = (texts: string[]) => texts.filter((_, at) => at % 2 === Number(heldOut));
  const { letters, before, after } = genre;
  return { ...genre, letters: half(letters), before: before?.map(half), after: after?.map(half) };
}

function write(genre: Genre, letter: string, sender: Sender, dice: Dice): TodaysMessage {
  const { name, label, kind, language, before = [], after = [] } = genre;
  const [heading, ...middle] = letter.split('\n');
  // A firm's small print is always the same.
  const choose = (texts: string[]) =>
    isFromPerson(genre) ? dice.pick(texts) : texts[sender.style % texts.length];
  const text = [heading, ...before.map(choose), ...middle, ...after.map(choose)].join('\n');
  const names = { you: READER[language], name: sender.signature, firm: sender.firm };
  const [subject, ...paragraphs] = fill(text, language, names, dice).split('\n');
  const lines = [
    ...envelopeOf(sender, dice),
    ...headersOf(genre, sender, subject, dice),
    bodyOf(genre, sender, paragraphs, dice),
  ];
  const source = Buffer.from(`${lines.join('\n')}\n`.replaceAll('\n', '\r\n'));
  return { genre: name, label, kind, language, source };
}

/** One person's English and Chinese mail, in the order of arrival. */
export function todaysMail({ seed, heldOut }: Edition): TodaysMessage[] {
  const dice = diceOf(2 * seed + Number(heldOut));
  const correspondents: Partial<Record<Genre['language'], Sender[]>> = {};
  const dated = [...ENGLISH_GOOD, ...ENGLISH_SPAM, ...CHINESE].flatMap((whole) => {
    const genre = partOf(whole, heldOut);
    const { letters, count, language } = genre;
    const regulars = Array.from({ length: genre.regulars ?? 0 }, () => newSender(genre, dice));
    if (genre.kind === 'personal' && regulars.length > 0) correspondents[language] = regulars;

    return Array.from({ length: count ?? letters.length }, (_, serial) => {
      // A few regulars write most of the mail.
      const rank = Math.floor(dice.random() ** 2 * regulars.length);
      let sender = regulars.at(rank) ?? newSender(genre, dice);
      if (genre.impersonates) {
        const { name, signature } = correspondents[language]![rank];
        sender = { ...sender, name, signature };
      }
      const hasOneLetter = regulars.length > 0 && !isFromPerson(genre);
      const letter = letters[(hasOneLetter ? rank : serial) % letters.length];
      const earliest = count === undefined ? ONE_OFFS_FROM : 0;
      return { at: earliest + (1 - earliest) * dice.random(), message: write(genre, letter, sender, dice) };
    });
  });
  return dated.sort((a, b) => a.at - b.at).map(({ message }) => message);
}
