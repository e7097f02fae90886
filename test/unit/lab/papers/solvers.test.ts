import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { dot, trainLinearSvm } from '../../../../main/classifier/linear-svm.ts';
import { bagsOf, vocabularyOf } from '../../../../main/lab/papers/bag-of-words.ts';
import { wordFrequencies } from '../../../../main/lab/papers/selection.ts';
import { trainRbfSvm } from '../../../../main/lab/papers/smo.ts';
import { termWeigher } from '../../../../main/lab/papers/term-weights.ts';
import { bag, madeUpMail } from './examples.ts';

const mail = madeUpMail(400, { noise: 0.3 });
// Equal messages with opposite labels are the degenerate case for both solvers.
mail.push({ ...mail[0], spam: !mail[0].spam }, mail[1]);
const vocabulary = vocabularyOf(mail);
const bags = bagsOf(mail, vocabulary);
const everyWord = new Uint8Array(vocabulary.size).fill(1);
const weigh = termWeigher(wordFrequencies(bags, vocabulary.size), everyWord, 'tf-idf');
const rows = bags.map((counts) => ({ ...weigh(counts), spam: counts.spam }));
const signs = rows.map(({ spam }) => (spam ? 1 : -1));

const folder = mkdtempSync(join(tmpdir(), 'mailsift-solvers-'));
afterAll(() => rmSync(folder, { recursive: true }));
const features = ({ indices, values }) => Array.from(indices, (index, at) => `${index + 1}:${values[at]}`);
writeFileSync(
  join(folder, 'rows'),
  rows.map((row, at) => `${signs[at]} ${features(row).join(' ')}\n`).join(''),
);

function peer(program, flags) {
  const output = execFileSync(program, [...flags.split(' '), 'rows', 'model'], {
    cwd: folder,
    encoding: 'utf8',
  });
  return (pattern) => Number(output.match(pattern)[1]);
}

test.each([
  ['hinge', 3, 0.1],
  ['hinge', 3, 10],
  ['squared-hinge', 1, 1],
])("the linear solver reaches LIBLINEAR's objective for the %s (-s %i) at C = %d", (loss, solver, cost) => {
  const { weights } = trainLinearSvm(
    { rows, signs, costs: rows.map(() => cost), dimensions: vocabulary.size },
    { loss, tolerance: 1e-5, maxPasses: 100_000 },
  );
  const losses = rows.map(
    (row, at) => Math.max(0, 1 - signs[at] * dot(weights, row)) ** (loss === 'hinge' ? 1 : 2),
  );
  const primal = weights.reduce((sum, w) => sum + (w * w) / 2, 0) + cost * losses.reduce((sum, x) => sum + x);
  // It prints the dual, which at the optimum is minus the primal.
  const theirs = -peer('liblinear-train', `-s ${solver} -c ${cost} -e 0.0001`)(/Objective value = (\S+)/);
  expect(primal / theirs).toBeCloseTo(1, 4);
});

test.each([
  [1, 1],
  [100, 0.1],
  [0.5, 4],
])("SMO reaches LIBSVM's objective, bias and verdicts at C = %d and gamma = %d", (cost, gamma) => {
  const { objective, score } = trainRbfSvm(rows, { cost, gamma });
  const printed = peer('svm-train', `-t 2 -c ${cost} -g ${gamma}`);
  expect(objective / printed(/obj = (\S+),/)).toBeCloseTo(1, 5);

  const farFromAll = { indices: Int32Array.of(vocabulary.size), values: Float32Array.of(100) };
  expect(score(farFromAll)).toBeCloseTo(-printed(/rho = (\S+)/), 2);

  execFileSync('svm-predict', ['rows', 'model', 'verdicts'], { cwd: folder });
  const verdicts = readFileSync(join(folder, 'verdicts'), 'utf8').trim().split('\n').map(Number);
  expect(rows.filter((row, at) => score(row) * verdicts[at] < -0.01)).toEqual([]);
});

test("the size of SMO's cache changes nothing", () => {
  const settings = { cost: 1, gamma: 1 };
  expect(trainRbfSvm(rows, settings, 20_000).objective).toBe(trainRbfSvm(rows, settings).objective);
});

test('SMO ends on messages that it cannot tell apart', () => {
  const { score } = trainRbfSvm([bag(true, []), bag(false, []), bag(false, [])], { cost: 1, gamma: 1 });
  expect(score(bag(true, []))).toBeCloseTo(-1);
});
