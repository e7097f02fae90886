import { seededRandom, shuffle } from './random.ts';

export type Loss = 'hinge' | 'squared-hinge';

/** Training examples and the weights w they share, however either is laid out. */
export interface DualProblem {
  /** One dual variable for each example, with w = sum of alpha y x. The solver starts from these. */
  alphas: Float64Array;
  /** Each example's C. One whose cost is 0 is left out. */
  costs: ArrayLike<number>;
  /** y w.x */
  margin(example: number): number;
  /** x.x. Like `move`, it is asked only straight after `margin` for the same example. */
  squaredLength(example: number): number;
  /** w += step y x */
  move(example: number, step: number): void;
}

export interface SolverOptions {
  loss: Loss;
  /** Stop once the projected gradients lie this close together. */
  tolerance: number;
  maxPasses: number;
  seed: number;
}

/**
 * Minimises w.w / 2 + sum of C loss(1 - y w.x) by coordinate descent on the dual, with shrinking (Hsieh
 * et al., "A Dual Coordinate Descent Method for Large-scale Linear SVM", 2008). The hinge bounds each alpha
 * by C; the squared hinge leaves it unbounded and adds 1 / 2C to the diagonal. False if passes ran out.
 */
export function solveDual(
  problem: DualProblem,
  { loss, tolerance, maxPasses, seed }: SolverOptions,
): boolean {
  const { alphas, costs } = problem;
  const random = seededRandom(seed);
  const order = new Int32Array(alphas.length);
  let count = 0;
  for (let example = 0; example < alphas.length; example++) if (costs[example] > 0) order[count++] = example;
  let activeCount = count;
  let shrinkAbove = Infinity;
  let shrinkBelow = -Infinity;

  for (let pass = 0; pass < maxPasses; pass++) {
    const coversAll = activeCount === count;
    let highest = 0;
    let lowest = 0;
    shuffle(order, activeCount, random);

    for (let place = 0; place < activeCount; place++) {
      const example = order[place];
      const alpha = alphas[example];
      const ridge = loss === 'hinge' ? 0 : 0.5 / costs[example];
      const bound = loss === 'hinge' ? costs[example] : Infinity;
      const gradient = problem.margin(example) - 1 + ridge * alpha;

      if ((alpha === 0 && gradient > shrinkAbove) || (alpha === bound && gradient < shrinkBelow)) {
        order[place--] = order[--activeCount];
        order[activeCount] = example;
        continue;
      }
      if ((alpha === 0 && gradient >= 0) || (alpha === bound && gradient <= 0) || gradient === 0) continue;

      highest = Math.max(highest, gradient);
      lowest = Math.min(lowest, gradient);
      const curvature = problem.squaredLength(example) + ridge;
      alphas[example] = Math.min(Math.max(alpha - gradient / curvature, 0), bound);
      problem.move(example, alphas[example] - alpha);
    }

    const settled = highest - lowest <= tolerance;
    if (settled && coversAll) return true;
    if (settled) activeCount = count;
    shrinkAbove = highest > 0 ? highest : Infinity;
    shrinkBelow = lowest < 0 ? lowest : -Infinity;
  }
  return false;
}
