import { dot, trainLinearSvm, type SparseRow } from '../../classifier/linear-svm.ts';
import { bagsOf, vocabularyOf, type Bag, type WordExample, type WordScorer } from './bag-of-words.ts';
import { folds } from './folds.ts';
import { mutualInformationZ, wordFrequencies } from './selection.ts';
import { trainRbfSvm, type RbfSettings } from './smo.ts';
import { termWeigher, type Weighting } from './term-weights.ts';

const SEARCH_FOLDS = 10;
/** From +3 down to -3, in quarters. */
const THRESHOLDS = Array.from({ length: 25 }, (_, step) => 3 - step / 4);
const ALL_WORDS = -Infinity;

export interface WangSettings extends RbfSettings {
  kernel: 'linear' | 'rbf';
  weighting: Weighting;
  /** False keeps every word. */
  selection: boolean;
}

type Scorer = (row: SparseRow) => number;

/**
 * Wang, Guang and Pan, "Classify E-mails by Support Vector Machine": words chosen by mutual information
 * and a Z-test, then one SVM for all accounts. Both classes must be present.
 */
export function trainWang(examples: WordExample[], settings: WangSettings): WordScorer {
  const vocabulary = vocabularyOf(examples);
  const bags = bagsOf(examples, vocabulary);
  const threshold = settings.selection ? searchThreshold(bags, vocabulary.size, settings) : ALL_WORDS;
  const score = new TrainingSet(bags, vocabulary.size).train(threshold, settings);
  return (words) => score(vocabulary.count(words));
}

/** The highest threshold with the best cross-validated accuracy. Each fold selects its own words. */
export function searchThreshold(bags: Bag[], vocabularySize: number, settings: WangSettings): number {
  const correct = THRESHOLDS.map(() => 0);
  for (const { training, heldOut } of folds(bags, SEARCH_FOLDS)) {
    const set = new TrainingSet(training, vocabularySize);
    let last = { wordCount: -1, correct: 0 };
    THRESHOLDS.forEach((threshold, step) => {
      const wordCount = set.wordsAbove(threshold);
      // A step that adds no word gives the same model.
      if (wordCount !== last.wordCount) {
        const score = set.train(threshold, { ...settings, kernel: 'linear' });
        last = { wordCount, correct: heldOut.filter((bag) => score(bag) > 0 === bag.spam).length };
      }
      correct[step] += last.correct;
    });
  }
  return THRESHOLDS[correct.indexOf(Math.max(...correct))];
}

/** Messages with their words' statistics, which serve every threshold. */
class TrainingSet {
  readonly #bags;
  readonly #frequencies;
  readonly #z;

  constructor(bags: Bag[], vocabularySize: number) {
    this.#bags = bags;
    this.#frequencies = wordFrequencies(bags, vocabularySize);
    this.#z = mutualInformationZ(this.#frequencies);
  }

  wordsAbove(threshold: number): number {
    return this.#z.reduce((count, z) => count + Number(z > threshold), 0);
  }

  train(threshold: number, settings: WangSettings): Scorer {
    const selected = new Uint8Array(this.#z.length).map((_, word) => Number(this.#z[word] > threshold));
    const weigh = termWeigher(this.#frequencies, selected, settings.weighting);
    const rows = this.#bags.map((bag) => ({ ...weigh(bag), spam: bag.spam }));
    const score =
      settings.kernel === 'rbf'
        ? trainRbfSvm(rows, settings).score
        : trainWithBias(rows, selected.length, settings.cost);
    return (counts) => score(weigh(counts));
  }
}

/** The bias is the weight of one more feature, which is 1 in every message. */
function trainWithBias(examples: Bag[], biasFeature: number, cost: number): Scorer {
  const { weights } = trainLinearSvm({
    rows: examples.map(({ indices, values }) => {
      const row = {
        indices: new Int32Array(indices.length + 1).fill(biasFeature),
        values: new Float32Array(values.length + 1).fill(1),
      };
      row.indices.set(indices);
      row.values.set(values);
      return row;
    }),
    signs: examples.map(({ spam }) => (spam ? 1 : -1)),
    costs: examples.map(() => cost),
    dimensions: biasFeature + 1,
  });
  return (row) => dot(weights, row) + weights[biasFeature];
}
