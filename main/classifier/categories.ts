import { SECTION, SECTION_COUNT, sectionOf, type Features } from '../../shared/features.ts';
import {
  FEWEST_CATEGORY_EXAMPLES,
  type Finding,
  FINDINGS,
  kindOfFinding,
  KINDS,
} from '../../shared/kinds.ts';
import { addRow, dot, trainLinearSvm, type SparseRow } from './linear-svm.ts';

export interface Fileable {
  features: Features;
  finding: Finding;
}

export interface FiledExample extends Fileable {
  sender: string;
  /** Null for mail that nobody has filed. It is unlabelled: much of it may belong in a category. */
  category: string | null;
}

export interface CategoryModel {
  rarities: Float32Array;
  weights: Map<string, Float64Array>;
}

type Member = { row: SparseRow; sender: string };

const SLOTS = 2 ** 17;
const BIAS_SLOT = SLOTS;
const KIND_SLOTS = BIAS_SLOT + 1;
const FINDING_SLOTS = KIND_SLOTS + KINDS.length;
const DIMENSIONS = FINDING_SLOTS + FINDINGS.length;

const PARTS = [
  { section: SECTION.words, length: 1 },
  { section: SECTION.subject, length: 0.5 },
  { section: SECTION.sender, length: 0.7 },
];
const KIND_LENGTH = 0.5;
const BIAS = 0.5;
const COST = 4;
/** A few examples against hundreds draw the boundary too tight, so mail this far outside it still counts. */
const LENIENCE = 0.35;
/** Examples from fewer senders than this stand for those senders, and not for a sort of mail. */
const VARIED_SENDERS = 3;
/** How far a message may go, from the usual unlabelled one towards the examples, and be a counter-example. */
const UNLIKE = 0.85;

const NO_FEATURES = new Int32Array(SECTION_COUNT).fill(SECTION_COUNT);

const slotsOf = (features: Features, section: number) =>
  sectionOf(features, section).map((slot) => slot & (SLOTS - 1));

function rowOf({ features, finding }: Fileable, rarities: Float32Array): SparseRow {
  const [indices, values] = [[BIAS_SLOT], [BIAS]];
  // Mail is personal for want of any other sign, which makes no two such messages alike.
  if (finding !== 'personal') {
    indices.push(
      KIND_SLOTS + KINDS.indexOf(kindOfFinding(finding)),
      FINDING_SLOTS + FINDINGS.indexOf(finding),
    );
    values.push(KIND_LENGTH, KIND_LENGTH);
  }
  for (const { section, length } of PARTS) {
    const slots = slotsOf(features, section);
    const scale = length / Math.sqrt(slots.reduce((sum, slot) => sum + rarities[slot] ** 2, 1));
    for (const slot of slots) {
      indices.push(slot);
      values.push(scale * rarities[slot]);
    }
  }
  return { indices: Int32Array.from(indices), values: Float32Array.from(values) };
}

const quantile = (values: number[], share: number) =>
  values.toSorted((a, b) => a - b)[Math.floor(share * values.length)];

/**
 * The unlabelled mail that evidently lies outside a category. The yardstick is how like the other examples each
 * example is, with its sender left out: that is how the next member from a new sender will look.
 */
function counterExamples(members: Member[], unlabelled: SparseRow[]): SparseRow[] {
  const sum = new Float64Array(DIMENSIONS);
  const add = (group: Member[], sign: number) => group.forEach(({ row }) => addRow(sum, row, sign));
  add(members, 1);
  const senders = [...Map.groupBy(members, ({ sender }) => sender).values()];
  const groups = senders.length >= VARIED_SENDERS ? senders : members.map((member) => [member]);
  const heldOut = groups.flatMap((group) => {
    add(group, -1);
    const likenesses = group.map(({ row }) => dot(sum, row) / (members.length - group.length));
    add(group, 1);
    return likenesses;
  });
  const likenesses = unlabelled.map((row) => dot(sum, row) / members.length);
  const inside = quantile(heldOut, 0.25);
  const outside = quantile(
    likenesses.filter((likeness) => likeness < inside),
    0.5,
  );
  return unlabelled.filter((_, at) => likenesses[at] < outside + UNLIKE * (inside - outside));
}

/** One SVM for each category, learnt from positive and unlabelled examples in two steps (after Li and Liu, 2003). */
export function trainCategories(examples: FiledExample[]): CategoryModel {
  const holders = new Float32Array(SLOTS);
  for (const { features } of examples)
    for (const { section } of PARTS) for (const slot of slotsOf(features, section)) holders[slot]++;
  const rarities = holders.map((count) => Math.log((examples.length + 2) / (count + 1)));
  const all = examples.map((example) => ({ ...example, row: rowOf(example, rarities) }));
  const rowsOf = (group: Member[]) => group.map(({ row }) => row);
  const unlabelled = rowsOf(all.filter(({ category }) => category === null));

  const weights = new Map<string, Float64Array>();
  for (const [category, members] of Map.groupBy(all, (example) => example.category)) {
    if (category === null || members.length < FEWEST_CATEGORY_EXAMPLES) continue;
    const elsewhere = all.filter((other) => other.category !== null && other.category !== category);
    // Empty messages stand for all mail unlike any example, and for the kinds that no example has.
    const unheard = FINDINGS.filter(
      (finding) => finding === 'personal' || !members.some((member) => member.finding === finding),
    );
    const rows = [
      ...rowsOf(members),
      ...rowsOf(elsewhere),
      ...counterExamples(members, unlabelled),
      ...unheard.map((finding) => rowOf({ features: NO_FEATURES, finding }, rarities)),
    ];
    const signs = rows.map((_, at) => (at < members.length ? 1 : -1));
    const problem = { rows, signs, costs: rows.map(() => COST), dimensions: DIMENSIONS };
    weights.set(category, trainLinearSvm(problem, { loss: 'squared-hinge' }).weights);
  }
  return { rarities, weights };
}

/** The category with the highest score, or null if none claims the message. */
export function suggestCategory({ rarities, weights }: CategoryModel, mail: Fileable): string | null {
  const row = rowOf(mail, rarities);
  let best: string | null = null;
  let bestScore = -LENIENCE;
  for (const [category, categoryWeights] of weights) {
    const score = dot(categoryWeights, row);
    if (score > bestScore) [best, bestScore] = [category, score];
  }
  return best;
}
