import { once } from 'node:events';
import { cpSync, mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterAll, beforeEach, describe, expect, test } from 'vitest';
import { ELECTRON, ROOT, startProgram } from '../support/launch.ts';

// The real launcher and build, in a checkout whose only source is a command that reports what reached it.
const checkout = realpathSync(mkdtempSync(join(tmpdir(), 'mailsift launcher 中文-')));
for (const path of ['build', 'package.json', 'package-lock.json']) {
  cpSync(join(ROOT, path), join(checkout, path), { recursive: true });
}
symlinkSync(join(ROOT, 'node_modules'), join(checkout, 'node_modules'));
for (const folder of ['main/cli', 'renderer', 'shared'])
  mkdirSync(join(checkout, folder), { recursive: true });
afterAll(() => rmSync(checkout, { recursive: true }));

const PROBE = `
const [command, ...rest] = process.argv.slice(2);
if (command === 'report') console.log(JSON.stringify({ rest, cwd: process.cwd(), asNode: process.env.ELECTRON_RUN_AS_NODE }));
if (command === 'filter') process.stdin.pipe(process.stdout);
if (command === 'fail') process.exitCode = 75;
if (command === 'wait') {
  process.on('SIGTERM', () => process.stdout.write('tidied up', () => process.exit(0)));
  setInterval(() => {}, 1000);
  console.log('waiting');
}`;
const writeCommand = (source) => writeFileSync(join(checkout, 'main/cli/main.ts'), source);
beforeEach(() => writeCommand(PROBE));

const env = { ELECTRON_OVERRIDE_DIST_PATH: dirname(ELECTRON), XDG_CACHE_HOME: join(checkout, 'cache') };
const launcher = join(checkout, 'build/mailsift.js');
const WAYS = {
  'the installed Node': (args, options) => startProgram('node', [launcher, ...args], { env, ...options }),
  'a recent Node': (args, options) =>
    startProgram(ELECTRON, [launcher, ...args], { env: { ...env, ELECTRON_RUN_AS_NODE: '1' }, ...options }),
  'npm run': (args, options) =>
    startProgram('npm', ['run', '-s', 'mailsift', '--', ...args], { env, cwd: checkout, ...options }),
};

async function waiting(start) {
  const running = start(['wait']);
  await once(running.child.stdout, 'data');
  return running;
}

describe.each(Object.entries(WAYS))('started by %s', (_way, start) => {
  test("a command gets its arguments and the caller's folder, and alone writes the output", async () => {
    const [rest, cwd] = [['a b', '--json', '', '$HOME', '信.eml'], join(checkout, 'shared')];
    const { stdout, code } = await start(['report', ...rest], { cwd }).result;
    expect(JSON.parse(stdout)).toMatchObject({ rest, cwd });
    expect(code).toBe(0);
  });

  test('input and the exit code pass through', async () => {
    const input = Buffer.from(Array.from({ length: 300_000 }, (_, index) => index % 256));
    expect((await start(['filter'], { input }).result).bytes.equals(input)).toBe(true);
    expect((await start(['fail']).result).code).toBe(75);
  });

  test('a request to stop reaches the command', async () => {
    const { child, result } = await waiting(start);
    child.kill('SIGTERM');
    expect((await result).stdout).toContain('tidied up');
  });

  test('killing it leaves no command running', async () => {
    const { child, result } = await waiting(start);
    child.kill('SIGKILL');
    // The output ends only when every process that shares it has gone.
    expect((await result).signal).toBe('SIGKILL');
  });
});

const start = WAYS['the installed Node'];

test('programs that a command starts are not told to act as Node', async () => {
  expect(JSON.parse((await start(['report']).result).stdout)).not.toHaveProperty('asNode');
});

test('launchers that start together after a change all run the new code', async () => {
  await start(['report']).result;
  writeCommand("console.log('changed')");
  const results = await Promise.all([1, 2, 3].map(() => start(['report']).result));
  expect(results).toMatchObject(Array(3).fill({ stdout: 'changed\n', code: 0 }));
});

test('when set-up fails, a filtered message still comes out whole', async () => {
  writeCommand("import './missing.ts'");
  const input = 'Subject: hello\r\n\r\nbody\r\n';
  const result = await start(['filter'], { input }).result;
  expect(result).toMatchObject({ stdout: input, code: 1, stderr: expect.stringContaining('missing.ts') });
});
