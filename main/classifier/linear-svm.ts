import { solveDual, type SolverOptions } from './dual-solver.ts';

export interface SparseRow {
  indices: Int32Array;
  values: Float32Array | Float64Array;
}

export interface LinearProblem {
  rows: SparseRow[];
  /** +1 or -1 for each row. */
  signs: ArrayLike<number>;
  /** Each row's C; 0 leaves the row out. */
  costs: ArrayLike<number>;
  dimensions: number;
}

export interface LinearSvm {
  weights: Float64Array;
  alphas: Float64Array;
  converged: boolean;
}

const DEFAULT_OPTIONS: SolverOptions = { loss: 'hinge', tolerance: 0.1, maxPasses: 1000, seed: 1 };

export function dot(weights: Float64Array, { indices, values }: SparseRow): number {
  let sum = 0;
  for (let at = 0; at < indices.length; at++) sum += weights[indices[at]] * values[at];
  return sum;
}

export function addRow(weights: Float64Array, { indices, values }: SparseRow, factor: number): void {
  for (let at = 0; at < indices.length; at++) weights[indices[at]] += factor * values[at];
}

export function squaredLengthOf({ values }: SparseRow): number {
  let sum = 0;
  for (let at = 0; at < values.length; at++) sum += values[at] * values[at];
  return sum;
}

/** LIBLINEAR's objective: `-s 3` for the hinge, `-s 1` for its square. For a bias, add a constant feature. */
export function trainLinearSvm(
  { rows, signs, costs, dimensions }: LinearProblem,
  options: Partial<SolverOptions> = {},
): LinearSvm {
  const weights = new Float64Array(dimensions);
  const alphas = new Float64Array(rows.length);
  const squaredLengths = rows.map(squaredLengthOf);
  const converged = solveDual(
    {
      alphas,
      costs,
      margin: (row) => signs[row] * dot(weights, rows[row]),
      squaredLength: (row) => squaredLengths[row],
      move: (row, step) => addRow(weights, rows[row], step * signs[row]),
    },
    { ...DEFAULT_OPTIONS, ...options },
  );
  return { weights, alphas, converged };
}
