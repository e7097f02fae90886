// What `liblinear-train -s 3 -c 1 -e 0.1 VECTORS MODEL` does, with Mailsift's solver.
import { readFileSync, writeFileSync } from 'node:fs';
import { type SparseRow, trainLinearSvm } from '../../main/classifier/linear-svm.ts';

const [NEWLINE, MINUS, POINT, ZERO, COLON] = Buffer.from('\n-.0:');
/** As in ` 1:1`. */
const SHORTEST_ENTRY = 4;

const [vectorFile, modelFile] = process.argv.slice(2);
const text = readFileSync(vectorFile);
const indices = new Int32Array(Math.ceil(text.length / SHORTEST_ENTRY));
const values = new Float32Array(indices.length);
let used = 0;
let dimensions = 0;

/** Reads a line's entries, whose values are plain positive decimals. `at` is the space after the label. */
function readRow(at: number, end: number): SparseRow {
  const first = used;
  let next = first;
  while (at < end) {
    let index = 0;
    for (let byte = text[++at]; byte !== COLON; byte = text[++at]) index = index * 10 + byte - ZERO;
    let digits = 0;
    let scale = 1;
    let byte = text[++at];
    for (; byte >= ZERO; byte = text[++at]) digits = digits * 10 + byte - ZERO;
    if (byte === POINT) {
      for (byte = text[++at]; byte >= ZERO; byte = text[++at], scale *= 10)
        digits = digits * 10 + byte - ZERO;
    }
    indices[next] = index;
    values[next++] = digits / scale;
  }
  used = next;
  if (used > first) dimensions = Math.max(dimensions, indices[used - 1] + 1);
  return { indices: indices.subarray(first, used), values: values.subarray(first, used) };
}

const rows: SparseRow[] = [];
const signs: number[] = [];
for (let start = 0; start < text.length;) {
  const [end, isNegative] = [text.indexOf(NEWLINE, start), text[start] === MINUS];
  signs.push(isNegative ? -1 : 1);
  rows.push(readRow(start + (isNegative ? 2 : 1), end));
  start = end + 1;
}

const { weights, alphas } = trainLinearSvm({ rows, signs, costs: signs.map(() => 1), dimensions });
writeFileSync(modelFile, weights);
const objective =
  weights.reduce((sum, w) => sum + (w * w) / 2, 0) - alphas.reduce((sum, alpha) => sum + alpha);
console.log(`Objective value = ${objective.toFixed(6)}`);
