import { squaredLengthOf, type SparseRow } from '../../classifier/linear-svm.ts';

/** exp(-gamma |x - y|²) between any vector and each of a fixed set. */
export class RbfKernel {
  readonly #gamma: number;
  readonly #squaredLengths: Float64Array;
  /** For each feature, the members that hold it: a row then costs only the features really shared. */
  readonly #holders = new Map<number, { members: number[]; values: number[] }>();

  constructor(members: SparseRow[], gamma: number) {
    this.#gamma = gamma;
    this.#squaredLengths = Float64Array.from(members, squaredLengthOf);
    members.forEach(({ indices, values }, member) => {
      indices.forEach((feature, at) => {
        const holders = this.#holders.get(feature) ?? { members: [], values: [] };
        this.#holders.set(feature, holders);
        holders.members.push(member);
        holders.values.push(values[at]);
      });
    });
  }

  row(vector: SparseRow): Float64Array {
    const row = new Float64Array(this.#squaredLengths.length);
    vector.indices.forEach((feature, position) => {
      const holders = this.#holders.get(feature);
      if (!holders) return;
      const { members, values } = holders;
      const value = vector.values[position];
      for (let at = 0; at < members.length; at++) row[members[at]] += value * values[at];
    });
    const length = squaredLengthOf(vector);
    for (let member = 0; member < row.length; member++) {
      row[member] = Math.exp(-this.#gamma * (length + this.#squaredLengths[member] - 2 * row[member]));
    }
    return row;
  }
}
