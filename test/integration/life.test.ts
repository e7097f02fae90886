import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { runCli } from '../support/launch.ts';

const folder = mkdtempSync(join(tmpdir(), 'mailsift-life-'));
afterAll(() => rmSync(folder, { recursive: true }));
const home = join(folder, 'home');
const run = (...args) => runCli(args, { home, cwd: folder });
const indexLines = () => readFileSync(join(folder, 'today', 'index'), 'utf8').split('\n');

function part(name, lines) {
  writeFileSync(join(folder, 'today', name), lines.join('\n'));
  return join('today', name);
}

beforeAll(async () => expect(await run('corpus', 'today')).toMatchObject({ code: 0 }));

test('a life accounts for every message, repeats exactly and touches no user data', async () => {
  const lines = indexLines().map((line, at) => `${line} ${at % 2 ? 'home' : 'work'}`);
  const corpus = part('two-accounts', lines.slice(0, 450));
  const first = await run('eval', corpus, '--life', 'corrects', '--json');
  const { days, spam, good, provider, firstContacts, knownSenders, correctionsAWeek } = JSON.parse(
    first.stdout,
  );
  expect(days).toBe(6);
  expect(spam.messages + good.messages + provider.spamJunked + provider.goodJunked).toBe(300);
  expect(spam.moved + spam.unsure + spam.missed).toBe(spam.messages);
  expect(firstContacts.good.messages + knownSenders.good.messages).toBe(good.messages);
  expect(knownSenders.spam.messages).toBe(0);
  expect((correctionsAWeek * days) / 7).toBeGreaterThanOrEqual(spam.unsure + spam.missed + good.unsure);
  expect((await run('eval', corpus, '--life', 'corrects', '--json')).stdout).toBe(first.stdout);
  expect(existsSync(home)).toBe(false);
});

test('a corpus of one message is a life of one day', async () => {
  const { code, stdout } = await run('eval', part('one', indexLines().slice(0, 1)), '--life', 'reads');
  expect(code).toBe(0);
  expect(stdout).toContain('1 day with a person who only reads');
  expect(stdout).toContain('No spam was moved.');
});

test('options that do not apply, and a folder that holds a corpus, are refused', async () => {
  const before = indexLines();
  expect((await run('eval', 'today', '--life', 'reads', '--folds', '3')).stderr).toContain(
    'cannot be used with',
  );
  expect((await run('corpus', 'today', '--seed', '2')).stderr).toContain('already exists');
  expect(indexLines()).toEqual(before);
});
