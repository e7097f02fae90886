// What `liblinear-train -s 3 -c 1 -e 0.1 VECTORS MODEL` does, with Mailsift's solver.
import { openSync, readSync, statSync, writeFileSync } from 'node:fs';
import { type SparseRow, trainLinearSvm } from '../../main/classifier/linear-svm.ts';

const NEWLINE = 0x0a;
const MINUS = 0x2d;
const POINT = 0x2e;
const ZERO = 0x30;
const COLON = 0x3a;
/** As in ` 1:1`. */
const SHORTEST_ENTRY = 4;
/** Longer than any line. */
const CHUNK_BYTES = 1024 * 1024;

const [vectorFile, modelFile] = process.argv.slice(2);
const text = Buffer.alloc(CHUNK_BYTES);
const indices = new Int32Array(Math.ceil(statSync(vectorFile).size / SHORTEST_ENTRY));
const values = new Float32Array(indices.length);

/** Stores the entries from the space at `at` to `end`, and gives the next free place. Values are plain decimals. */
function readEntries(at: number, end: number, place: number): number {
  while (at < end) {
    let index = 0;
    for (let byte = text[++at]; byte !== COLON; byte = text[++at]) index = (index * 10 + byte - ZERO) | 0;
    let digits = 0;
    let scale = 1;
    let byte = text[++at];
    for (; byte >= ZERO; byte = text[++at]) digits = (digits * 10 + byte - ZERO) | 0;
    if (byte === POINT) {
      for (byte = text[++at]; byte >= ZERO; byte = text[++at]) {
        digits = (digits * 10 + byte - ZERO) | 0;
        scale = (scale * 10) | 0;
      }
    }
    indices[place] = index;
    values[place++] = digits / scale;
  }
  return place;
}

const rows: SparseRow[] = [];
const signs: number[] = [];
const file = openSync(vectorFile, 'r');
for (let position = 0, used = 0, length; (length = readSync(file, text, { position }));) {
  const wholeLines = text.lastIndexOf(NEWLINE, length - 1) + 1;
  for (let start = 0, end; start < wholeLines; start = end + 1) {
    const [first, isNegative] = [used, text[start] === MINUS];
    end = text.indexOf(NEWLINE, start);
    used = readEntries(start + (isNegative ? 2 : 1), end, first);
    signs.push(isNegative ? -1 : 1);
    rows.push({ indices: indices.subarray(first, used), values: values.subarray(first, used) });
  }
  position += wholeLines;
}

const dimensions = 1 + rows.reduce((most, row) => Math.max(most, row.indices.at(-1) ?? 0), 0);
const { weights, alphas } = trainLinearSvm({ rows, signs, costs: signs.map(() => 1), dimensions });
writeFileSync(modelFile, weights);
const objective =
  weights.reduce((sum, w) => sum + (w * w) / 2, 0) - alphas.reduce((sum, alpha) => sum + alpha);
console.log(`Objective value = ${objective.toFixed(6)}`);
