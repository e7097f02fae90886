import { SECTION, sectionOf, type Features } from '../../shared/features.ts';
import { dot, trainLinearSvm, type SparseRow } from './linear-svm.ts';

export interface CategoryModel {
  rarities: Float32Array;
  weights: Map<string, Float64Array>;
}

const SLOTS = 2 ** 17;
const BIAS_SLOT = SLOTS;
const BIAS = 0.5;
const SECTIONS = [SECTION.words, SECTION.subject, SECTION.sender, SECTION.headers, SECTION.links];
const COST = 4;
const FEWEST_EXAMPLES = 3;

function slotsOf(features: Features): Int32Array[] {
  return SECTIONS.map((section) => sectionOf(features, section).map((slot) => slot & (SLOTS - 1)));
}

/** IDF weights, with each section at the same length. */
function rowOf(sections: Int32Array[], rarities: Float32Array): SparseRow {
  const size = sections.reduce((sum, slots) => sum + slots.length, 1);
  const row = { indices: new Int32Array(size).fill(BIAS_SLOT), values: new Float32Array(size).fill(BIAS) };
  let at = 0;
  for (const slots of sections) {
    const length = Math.sqrt(2 * slots.reduce((sum, slot) => sum + rarities[slot] ** 2, 1));
    for (const slot of slots) {
      row.indices[at] = slot;
      row.values[at++] = rarities[slot] / length;
    }
  }
  return row;
}

/** One SVM for each category against the rest, which includes mail of no category (null). */
export function trainCategories(examples: { features: Features; category: string | null }[]): CategoryModel {
  const sections = examples.map(({ features }) => slotsOf(features));
  const holders = new Float32Array(SLOTS);
  for (const slots of sections.flat()) for (const slot of slots) holders[slot]++;
  const rarities = holders.map((count) => Math.log((examples.length + 2) / (count + 1)));

  // An empty message stands for all mail unlike any example, so that such mail gets no category.
  const rows = [...sections, []].map((slots) => rowOf(slots, rarities));
  const costs = rows.map(() => COST);
  const weights = new Map<string, Float64Array>();
  for (const [category, members] of Map.groupBy(examples, (example) => example.category)) {
    if (category === null || members.length < FEWEST_EXAMPLES) continue;
    const signs = rows.map((_, at) => (examples[at]?.category === category ? 1 : -1));
    const svm = trainLinearSvm({ rows, signs, costs, dimensions: SLOTS + 1 }, { loss: 'squared-hinge' });
    weights.set(category, svm.weights);
  }
  return { rarities, weights };
}

/** The category with the highest score, or null if none claims the message. */
export function suggestCategory({ rarities, weights }: CategoryModel, features: Features): string | null {
  const row = rowOf(slotsOf(features), rarities);
  let best: string | null = null;
  let bestScore = 0;
  for (const [category, categoryWeights] of weights) {
    const score = dot(categoryWeights, row);
    if (score > bestScore) [best, bestScore] = [category, score];
  }
  return best;
}
