import { FEATURE_SLOTS, SECTION, SECTION_COUNT, type Features } from '../../shared/features.ts';
import { solveDual } from './dual-solver.ts';
import { costOf, type Example } from './example.ts';
import { writeScales, type FeatureCounts } from './feature-counts.ts';

/** A task's place in a shared SVM. */
export interface Member {
  /** How far the shared weights count for the task, and its examples for them. */
  relevance: number;
  /** Weights that only this task's examples move, for its own tastes. Null while it is the only task. */
  own: Float32Array | null;
}

/**
 * One linear SVM for each of several tasks, trained together. A task's weights are its relevance times the
 * shared weights, plus its own. So an example of task s counts for task t by the product of their
 * relevances, yet is stored and visited once however many tasks there are.
 */
export interface SharedSvm {
  /** Each slot's weight and squared scale, side by side since they are read together. */
  table: Float32Array;
  bias: number;
  members: Map<string, Member>;
}

/** The length of each section, in the order of `SECTION`. */
const SECTION_LENGTHS = Float64Array.from([0.5, 1, 0.4, 1.2, 0.45, 1, 0.35, 0.2], (v) => v / Math.sqrt(3));
const BIAS_SQUARED = 0.4;
/** Keeps a section with few features from giving each of them great weight. */
const SHORTNESS = 4;
const OWN_SLOTS = 2 ** 16;
const OWN_SECTIONS = SECTION.sender + 1;
const OWN_STRENGTH = 0.6;

/** What `score` found for the message it last read: each section's factor, and the message's squared length. */
const factors = new Float64Array(SECTION_COUNT);
const last = { squaredLength: 0 };

export function emptySvm(): SharedSvm {
  return { table: new Float32Array(2 * FEATURE_SLOTS), bias: 0, members: new Map() };
}

export function ownWeights(): Float32Array {
  return new Float32Array(OWN_SLOTS);
}

export function score({ table, bias }: SharedSvm, { relevance, own }: Member, features: Features): number {
  let total = relevance * bias;
  let squaredLength = relevance * relevance * BIAS_SQUARED;
  for (let section = 0, start = SECTION_COUNT; section < SECTION_COUNT; start = features[section++]) {
    const end = features[section];
    let sum = 0;
    let scales = 0;
    for (let at = start; at < end; at++) {
      const place = features[at] << 1;
      sum += table[place];
      scales += table[place + 1];
    }
    sum *= relevance;
    let strength = relevance * relevance;
    if (own && section < OWN_SECTIONS) {
      for (let at = start; at < end; at++) sum += own[features[at] & (OWN_SLOTS - 1)];
      strength += OWN_STRENGTH;
    }
    const factor = SECTION_LENGTHS[section] / Math.sqrt(scales + SHORTNESS);
    factors[section] = factor;
    total += factor * sum;
    squaredLength += factor * factor * scales * strength;
  }
  last.squaredLength = squaredLength;
  return total;
}

/** Adds a multiple of the message that `score` last read to the weights. */
function moveLast(svm: SharedSvm, { relevance, own }: Member, features: Features, step: number): void {
  const { table } = svm;
  svm.bias += step * relevance * BIAS_SQUARED;
  for (let section = 0, start = SECTION_COUNT; section < SECTION_COUNT; start = features[section++]) {
    const end = features[section];
    const sharedStep = step * relevance * factors[section];
    for (let at = start; at < end; at++) {
      const place = features[at] << 1;
      table[place] += sharedStep * table[place + 1];
    }
    if (!own || section >= OWN_SECTIONS) continue;
    const ownStep = step * OWN_STRENGTH * factors[section];
    for (let at = start; at < end; at++) {
      own[features[at] & (OWN_SLOTS - 1)] += ownStep * table[(features[at] << 1) + 1];
    }
  }
}

function memberOf(svm: SharedSvm, example: Example): Member {
  return svm.members.get(example.task)!;
}

export function scoreExample(svm: SharedSvm, example: Example): number {
  return score(svm, memberOf(svm, example), example.features);
}

/** An example's score without its own pull on the weights. */
export function scoreWithoutSelf(svm: SharedSvm, example: Example, features = example.features): number {
  return score(svm, memberOf(svm, example), features) - example.sign * example.alpha * last.squaredLength;
}

function pull(svm: SharedSvm, example: Example, alpha: number): void {
  if (alpha === 0) return;
  scoreExample(svm, example);
  moveLast(svm, memberOf(svm, example), example.features, example.sign * alpha);
}

/** Takes an example's pull out of the weights. */
export function release(svm: SharedSvm, example: Example): void {
  pull(svm, example, -example.alpha);
  example.alpha = 0;
}

/** Changes a task's place, and with it the pull of the task's examples. */
export function reseat(svm: SharedSvm, task: string, member: Member, examples: Example[]): void {
  for (const example of examples) pull(svm, example, -example.alpha);
  svm.members.set(task, member);
  for (const example of examples) pull(svm, example, example.alpha);
}

/** Takes new scales from the counts, and builds the weights again from the examples' dual variables. */
export function rescale(svm: SharedSvm, counts: FeatureCounts, examples: Example[]): void {
  writeScales(counts, svm.table);
  svm.bias = 0;
  for (const { own } of svm.members.values()) own?.fill(0);
  for (const example of examples) pull(svm, example, example.alpha);
}

/** Optimises the dual variables of some examples, holding the rest still. */
export function optimise(svm: SharedSvm, examples: Example[], maxPasses: number): void {
  const alphas = new Float64Array(examples.map(({ alpha }) => alpha));
  solveDual(
    {
      alphas,
      costs: examples.map(costOf),
      margin: (at) => examples[at].sign * scoreExample(svm, examples[at]),
      squaredLength: () => last.squaredLength,
      move(at, step) {
        const example = examples[at];
        moveLast(svm, memberOf(svm, example), example.features, example.sign * step);
      },
    },
    { loss: 'squared-hinge', tolerance: 0.1, maxPasses, seed: examples.length },
  );
  examples.forEach((example, at) => (example.alpha = alphas[at]));
}

/** Writes what each entry of the features adds to the score, leaving out the pull of `self` if it is an example. */
export function contributions(
  svm: SharedSvm,
  member: Member,
  features: Features,
  self: Example | undefined,
  parts: Float64Array,
): void {
  const { relevance, own } = member;
  const selfPull = self ? self.sign * self.alpha : 0;
  score(svm, member, features);
  for (let section = 0, at = SECTION_COUNT; section < SECTION_COUNT; section++) {
    const factor = factors[section];
    const hasOwn = own && section < OWN_SECTIONS;
    const strength = relevance * relevance + (hasOwn ? OWN_STRENGTH : 0);
    for (; at < features[section]; at++) {
      const slot = features[at];
      const weight = relevance * svm.table[2 * slot] + (hasOwn ? own[slot & (OWN_SLOTS - 1)] : 0);
      parts[at] = factor * (weight - selfPull * factor * strength * svm.table[2 * slot + 1]);
    }
  }
}

/** The same SVM with only some examples' pull on it. */
export function partOf(svm: SharedSvm, task: string, examples: Example[]): SharedSvm {
  const { relevance, own } = svm.members.get(task)!;
  const member = { relevance, own: own && ownWeights() };
  const part = { table: svm.table.slice(), bias: 0, members: new Map([[task, member]]) };
  for (let place = 0; place < part.table.length; place += 2) part.table[place] = 0;
  for (const example of examples) pull(part, example, example.alpha);
  return part;
}
