import type { Bag } from './bag-of-words.ts';

/** How many training messages hold each word. */
export interface WordFrequencies {
  spamMessages: number;
  goodMessages: number;
  inSpam: Int32Array;
  inGood: Int32Array;
}

export function wordFrequencies(bags: Bag[], vocabularySize: number): WordFrequencies {
  const inSpam = new Int32Array(vocabularySize);
  const inGood = new Int32Array(vocabularySize);
  for (const { indices, spam } of bags) {
    const frequencies = spam ? inSpam : inGood;
    for (const word of indices) frequencies[word]++;
  }
  const spamMessages = bags.filter(({ spam }) => spam).length;
  return { spamMessages, goodMessages: bags.length - spamMessages, inSpam, inGood };
}

/**
 * Wang's Z-test: each word's mutual information with a class, standardised over all words, in whichever
 * class it is higher. A word that no message holds gets minus infinity, so that no threshold keeps it.
 */
export function mutualInformationZ(frequencies: WordFrequencies): Float64Array {
  const { spamMessages, goodMessages, inSpam, inGood } = frequencies;
  const messages = spamMessages + goodMessages;
  const seen = [...inSpam.keys()].filter((word) => inSpam[word] + inGood[word] > 0);
  const zInClass = (inClass: Int32Array, classSize: number): number[] =>
    standardise(
      seen.map((word) => {
        const both = inClass[word];
        const expected = ((inSpam[word] + inGood[word]) * classSize) / messages;
        return both === 0 ? 0 : (both / messages) * Math.log(both / expected);
      }),
    );
  const spamZ = zInClass(inSpam, spamMessages);
  const goodZ = zInClass(inGood, goodMessages);
  const z = new Float64Array(inSpam.length).fill(-Infinity);
  seen.forEach((word, at) => (z[word] = Math.max(spamZ[at], goodZ[at])));
  return z;
}

function standardise(values: number[]): number[] {
  const mean = values.reduce((sum, value) => sum + value, 0) / values.length;
  const deviation = Math.sqrt(values.reduce((sum, value) => sum + (value - mean) ** 2, 0) / values.length);
  return values.map((value) => (deviation > 0 ? (value - mean) / deviation : 0));
}

/** The entropy of a two-way division, in nats, times the weight divided. */
export function weightedEntropy(first: number, second: number): number {
  if (first <= 0 || second <= 0) return 0;
  const total = first + second;
  return -first * Math.log(first / total) - second * Math.log(second / total);
}

/** What knowing whether a word is present tells of the class, in nats. */
export function informationGain(spam: number, good: number, spamWith: number, goodWith: number): number {
  const remaining = weightedEntropy(spamWith, goodWith) + weightedEntropy(spam - spamWith, good - goodWith);
  return (weightedEntropy(spam, good) - remaining) / (spam + good);
}

/** Lists the given share of words that gain most. Of equal words, those seen first are kept. */
export function topByInformationGain(frequencies: WordFrequencies, share: number): number[] {
  const { spamMessages, goodMessages, inSpam, inGood } = frequencies;
  const gains = Float64Array.from(inSpam, (spamWith, word) =>
    informationGain(spamMessages, goodMessages, spamWith, inGood[word]),
  );
  const ranked = [...gains.keys()].sort((one, other) => gains[other] - gains[one]);
  return ranked.slice(0, Math.ceil(share * ranked.length));
}
