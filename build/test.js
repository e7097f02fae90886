// `npm test`: the linter, the type checker and every test. With arguments, only vitest, which gets them.
import { join } from 'node:path';
import { ensureCyrus } from './cyrus.js';
import { ROOT } from './launcher/places.js';
import { endLike, handOver, reportFailure, say } from './launcher/processes.js';
import { IN_VIRTUAL_DISPLAY, ON_LINUX, prepareWorkbench } from './workbench.js';

const TEST_PACKAGES = {
  'gnome-keyring': 'gnome-keyring-daemon',
  dbus: 'dbus-daemon',
  'liblinear-tools': 'liblinear-train',
  'libsvm-tools': 'svm-train',
  git: 'git',
};

/** @param {string[]} vitestArgs */
async function test(vitestArgs) {
  const { electron, env } = await prepareWorkbench(TEST_PACKAGES);
  if (ON_LINUX) await ensureCyrus();

  const tool = (/** @type {string} */ path) => [electron, join(ROOT, 'node_modules', path)];
  const vitest = [...IN_VIRTUAL_DISPLAY, ...tool('vitest/vitest.mjs'), 'run', ...vitestArgs];
  const checks = {
    prettier: [...tool('prettier/bin/prettier.cjs'), '--check', '--log-level=warn', '.'],
    eslint: [...tool('eslint/bin/eslint.js'), '--max-warnings=0'],
    tsc: tool('typescript/bin/tsc'),
    vitest,
  };
  const failed = [];
  for (const [name, [command, ...args]] of Object.entries(vitestArgs.length > 0 ? { vitest } : checks)) {
    say(`running ${name}`);
    const ending = await handOver(command, args, { cwd: ROOT, env });
    if (ending.signal) endLike(ending);
    if (ending.code !== 0) failed.push(name);
  }
  if (failed.length > 0) throw new Error(`failed: ${failed.join(', ')}`);
}

await test(process.argv.slice(2)).catch(reportFailure);
