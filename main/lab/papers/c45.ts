import { branch, holds, leaf, partition, prune, type Tree } from './c45-tree.ts';
import { informationGain, weightedEntropy } from './selection.ts';
import { tally, type SpamLogOdds, type Tally, type WeightedBag } from './single-task.ts';

/** C4.5's default for the least weight on each side of a test. */
const LEAST_BRANCH_WEIGHT = 2;
/** A gain below this is rounding error. */
const NO_GAIN = 1e-9;

/** Quinlan's C4.5 over the presence of words: grown by gain ratio, then pruned by estimated error. */
export function trainC45(examples: WeightedBag[], vocabularySize: number): SpamLogOdds {
  const root = prune(grow(examples, new TestChooser(vocabularySize)), examples);
  return (counts) => {
    let node = root;
    while (node.test) node = holds(counts, node.test.word) ? node.test.present : node.test.absent;
    return Math.log((node.spam + 1) / (node.good + 1));
  };
}

function grow(examples: WeightedBag[], chooser: TestChooser): Tree {
  const classes = tally(examples);
  const word = classes.spam > 0 && classes.good > 0 ? chooser.choose(examples, classes) : undefined;
  if (word === undefined) return leaf(classes);
  const { present, absent } = partition(examples, word);
  return branch(word, grow(present, chooser), grow(absent, chooser));
}

/** Reuses its tables from node to node, so that a node costs only the words that its examples hold. */
class TestChooser {
  readonly #inSpam: Float64Array;
  readonly #inGood: Float64Array;

  constructor(vocabularySize: number) {
    this.#inSpam = new Float64Array(vocabularySize);
    this.#inGood = new Float64Array(vocabularySize);
  }

  /** The word with the best gain ratio among those of at least average gain, if any gains. */
  choose(examples: WeightedBag[], { spam, good }: Tally): number | undefined {
    const total = spam + good;
    const candidates: { word: number; gain: number; weight: number }[] = [];
    for (const word of this.#countWords(examples)) {
      const weight = this.#inSpam[word] + this.#inGood[word];
      if (Math.min(weight, total - weight) >= LEAST_BRANCH_WEIGHT) {
        const gain = informationGain(spam, good, this.#inSpam[word], this.#inGood[word]);
        candidates.push({ word, gain, weight });
      }
      this.#inSpam[word] = this.#inGood[word] = 0;
    }

    const averageGain = candidates.reduce((sum, { gain }) => sum + gain, 0) / candidates.length;
    const leastGain = Math.max(averageGain - NO_GAIN, NO_GAIN);
    let best: number | undefined;
    let bestRatio = 0;
    for (const { word, gain, weight } of candidates) {
      if (gain < leastGain) continue;
      const ratio = (gain * total) / weightedEntropy(weight, total - weight);
      if (ratio > bestRatio) {
        bestRatio = ratio;
        best = word;
      }
    }
    return best;
  }

  /** Fills the tables and lists the words that it met. */
  #countWords(examples: WeightedBag[]): number[] {
    const met: number[] = [];
    for (const { indices, spam, weight } of examples) {
      const [own, other] = spam ? [this.#inSpam, this.#inGood] : [this.#inGood, this.#inSpam];
      for (let at = 0; at < indices.length; at++) {
        const word = indices[at];
        if (own[word] === 0 && other[word] === 0) met.push(word);
        own[word] += weight;
      }
    }
    return met;
  }
}
