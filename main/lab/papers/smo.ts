import type { SparseRow } from '../../classifier/linear-svm.ts';
import type { Bag } from './bag-of-words.ts';
import { RbfKernel } from './rbf-kernel.ts';

const TOLERANCE = 1e-3;
const CACHE_BYTES = 256 * 1024 * 1024;
/** Stands in for the zero distance between two equal messages. */
const LEAST_CURVATURE = 1e-12;

export interface RbfSettings {
  cost: number;
  gamma: number;
}

export interface RbfSvm {
  /** The dual objective reached, as LIBSVM prints it. */
  objective: number;
  score: (vector: SparseRow) => number;
}

/**
 * Minimises ½ cᵀKc − yᵀc with Σc = 0 and 0 ≤ y c ≤ cost, by sequential minimal optimisation (Platt 1998).
 * Here c is y times the usual α. Each step moves weight between one pair of examples, chosen by
 * second-order gain (Fan, Chen and Lin 2005). Both classes must be present.
 */
export function trainRbfSvm(examples: Bag[], { cost, gamma }: RbfSettings, cacheBytes = CACHE_BYTES): RbfSvm {
  const kernel = new RbfKernel(examples, gamma);
  const kernelRow = cached((example) => kernel.row(examples[example]), cacheBytes / (8 * examples.length));
  const dual: Dual = {
    coefficients: new Float64Array(examples.length),
    lower: Float64Array.from(examples, ({ spam }) => (spam ? 0 : -cost)),
    upper: Float64Array.from(examples, ({ spam }) => (spam ? cost : 0)),
    residuals: Float64Array.from(examples, signOf),
  };
  let gap = widestGap(dual);
  while (gap.top - gap.bottom > TOLERANCE) {
    const risingRow = kernelRow(gap.rising);
    const falling = bestPartner(dual, gap.top, risingRow);
    step(dual, gap.rising, falling, risingRow, kernelRow(falling));
    gap = widestGap(dual);
  }

  const { coefficients, residuals } = dual;
  const bias = (gap.top + gap.bottom) / 2;
  return {
    objective: coefficients.reduce((sum, c, at) => sum - (c * (residuals[at] + signOf(examples[at]))) / 2, 0),
    score: (vector) => kernel.row(vector).reduce((sum, value, at) => sum + coefficients[at] * value, bias),
  };
}

interface Dual {
  coefficients: Float64Array;
  lower: Float64Array;
  upper: Float64Array;
  /** y − Kc: the bias that would put each example exactly on its margin. */
  residuals: Float64Array;
}

function signOf({ spam }: Bag): number {
  return spam ? 1 : -1;
}

/** At the optimum, no coefficient that can rise has a higher residual than one that can fall. */
function widestGap({ coefficients, lower, upper, residuals }: Dual) {
  const gap = { rising: -1, top: -Infinity, bottom: Infinity };
  for (let at = 0; at < residuals.length; at++) {
    if (coefficients[at] < upper[at] && residuals[at] > gap.top) {
      gap.top = residuals[at];
      gap.rising = at;
    }
    if (coefficients[at] > lower[at] && residuals[at] < gap.bottom) gap.bottom = residuals[at];
  }
  return gap;
}

function bestPartner({ coefficients, lower, residuals }: Dual, top: number, risingRow: Float64Array): number {
  let best = -1;
  let bestGain = 0;
  for (let at = 0; at < residuals.length; at++) {
    if (coefficients[at] <= lower[at] || residuals[at] >= top) continue;
    const gain = (top - residuals[at]) ** 2 / curvature(risingRow[at]);
    if (gain > bestGain) {
      bestGain = gain;
      best = at;
    }
  }
  return best;
}

function step(
  dual: Dual,
  rising: number,
  falling: number,
  risingRow: Float64Array,
  fallingRow: Float64Array,
) {
  const { coefficients, lower, upper, residuals } = dual;
  const headroom = upper[rising] - coefficients[rising];
  const footroom = coefficients[falling] - lower[falling];
  const wanted = (residuals[rising] - residuals[falling]) / curvature(risingRow[falling]);
  const size = Math.min(wanted, headroom, footroom);
  // Land exactly on a bound, or rounding leaves a sliver of room that is chosen again and again.
  coefficients[rising] = size === headroom ? upper[rising] : coefficients[rising] + size;
  coefficients[falling] = size === footroom ? lower[falling] : coefficients[falling] - size;
  for (let at = 0; at < residuals.length; at++) residuals[at] -= size * (risingRow[at] - fallingRow[at]);
}

/** K(x,x) + K(y,y) − 2K(x,y), where an RBF kernel's diagonal is 1. */
function curvature(similarity: number): number {
  return Math.max(2 - 2 * similarity, LEAST_CURVATURE);
}

/** Keeps the most recently used rows; a Map lists its keys oldest first. */
function cached(compute: (example: number) => Float64Array, capacity: number) {
  const rows = new Map<number, Float64Array>();
  return (example: number): Float64Array => {
    const row = rows.get(example) ?? compute(example);
    rows.delete(example);
    rows.set(example, row);
    if (rows.size > capacity) {
      const [oldest] = rows.keys();
      rows.delete(oldest);
    }
    return row;
  };
}
