import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { measure } from '../../main/lab/metrics.ts';
import { runCli } from '../support/launch.ts';
import { publicMail } from '../support/public-mail.ts';

const folder = mkdtempSync(join(tmpdir(), 'mailsift-eval-'));
afterAll(() => rmSync(folder, { recursive: true }));
const home = join(folder, 'home');
const run = (...args) => runCli(['eval', ...args], { home, cwd: folder });
const savedScores = (name) => readFileSync(join(folder, name), 'utf8').trimEnd().split('\n').map(Number);

const mail = publicMail(700);
mkdirSync(join(folder, 'mail'));
mail.forEach(({ source }, at) => writeFileSync(join(folder, 'mail', `${at}.eml`), source));
const lines = mail.map(
  ({ spam }, at) => `${spam ? 'spam' : 'ham'} ../mail/${at}.eml ${at % 7 < 3 ? 'home' : 'work'}`,
);
corpus('whole', lines);
corpus('short', lines.slice(0, 300));

function corpus(name, indexLines) {
  mkdirSync(join(folder, name));
  writeFileSync(join(folder, name, 'index'), indexLines.join('\n'));
  return name;
}

test('an online run reports on its scores after the first 500, repeats exactly and touches no user data', async () => {
  const first = await run('whole', '--json', '--scores', 'first');
  expect(first).toMatchObject({ code: 0, stderr: expect.stringContaining('of 700 messages') });
  const scores = savedScores('first');
  expect(scores).toHaveLength(700);
  expect(scores[0]).toBe(0);

  const outcomes = mail.map(({ spam }, at) => ({ label: spam ? 'spam' : 'good', score: scores[at] }));
  const report = JSON.parse(first.stdout);
  expect(report).toMatchObject({
    method: 'default',
    folds: null,
    leftOut: 500,
    ...measure(outcomes.slice(500)),
  });
  expect(report.accounts).toEqual([
    { account: 'home', ...measure(outcomes.filter((_, at) => at >= 500 && at % 7 < 3)) },
    { account: 'work', ...measure(outcomes.filter((_, at) => at >= 500 && at % 7 >= 3)) },
  ]);
  expect(report.rankingError).toBeLessThan(2);

  expect((await run('whole', '--json', '--scores', 'second')).stdout).toBe(first.stdout);
  expect(savedScores('second')).toEqual(scores);
  expect(existsSync(home)).toBe(false);
});

test('a corpus too short for online figures still gets its scores', async () => {
  const { code, stdout } = await run(corpus('tiny', lines.slice(0, 30)), '--scores', 'tiny-scores');
  expect({ code, stdout }).toEqual({ code: 0, stdout: expect.stringContaining('No figures') });
  expect(savedScores('tiny-scores').filter(Number.isFinite)).toHaveLength(30);
});

test.each([
  ['default', [], {}],
  ['wang-linear', ['--weighting', 'tf'], { weighting: 'tf', selection: true }],
  ['wang-rbf', ['--no-selection', '--gamma', '0.5'], { selection: false, gamma: 0.5 }],
  ['xu-bayes', ['--a', '1', '--b', '2'], { a: 1, b: 2 }],
  ['xu-c45', ['--trees', '5'], { a: 0.5, b: 1, trees: 5 }],
])('%s learns real mail in folds, with %j', async (method, flags, settings) => {
  const report = JSON.parse(
    (await run('short', '--folds', '3', '--method', method, '--json', ...flags)).stdout,
  );
  expect(report).toMatchObject({ method, settings, folds: 3, leftOut: 0, messages: 300 });
  expect(report.spam.accuracy).toBeGreaterThan(80);
  expect(report.rankingError).toBeLessThan(12);
});

test("prints a table in which an account's name cannot drive the terminal", async () => {
  const named = lines.slice(0, 40).map((line) => line.replace('work', '\x1b[2Jwork'));
  const { stdout } = await run(corpus('named', named), '--folds', '2', '--method', 'xu-bayes');
  expect(stdout).toMatch(/^\(all\) +spam +\d+ /m);
  expect(stdout).toContain('[2Jwork');
  expect(stdout).not.toContain('\x1b');
});

test.each([
  [['absent'], /Cannot read the corpus index absent/],
  [['short', '--folds', '1'], /--folds needs a whole number from 2 up/],
  [['short', '--folds', '301'], /the index names 300/],
  [['short', '--method', 'guess'], /wang-linear/],
  [['short', '--no-selection'], /applies only to --method wang-linear or wang-rbf/],
  [['short', '--method', 'xu-bayes', '--a', '2'], /may not be greater than --b/],
  [['short', '--method', 'wang-rbf', '--gamma', 'wide'], /--gamma needs a number/],
  [['short', '--scores', 'absent/scores'], /Cannot write the scores/],
])('refuses %j', async (args, message) => {
  expect(await run(...args)).toMatchObject({ code: 1, stdout: '', stderr: expect.stringMatching(message) });
});

test('a missing message is named by its line, and earlier scores survive the failure', async () => {
  writeFileSync(join(folder, 'earlier'), '1.5\n');
  const { code, stderr } = await run(corpus('holed', lines.with(2, 'ham gone.eml')), '--scores', 'earlier');
  expect({ code, stderr }).toEqual({ code: 1, stderr: expect.stringMatching(/Line 3 .*gone\.eml/) });
  expect(savedScores('earlier')).toEqual([1.5]);
});
