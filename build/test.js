// `npm test`: the linter, the type checker and every test. With arguments, only vitest, which gets them.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { ensureCyrus } from './cyrus.js';
import { ensureBuilt } from './freshness.js';
import { ensureSegmenter } from './launcher/dependencies.js';
import { ROOT } from './launcher/places.js';
import { endLike, handOver, hasCommand, reportFailure, say } from './launcher/processes.js';
import { ensureElectron, executableIn } from './launcher/runtime.js';
import { installElectronLibraries, installSystemPackages } from './launcher/system-packages.js';

/** Each Debian package that the tests need, with a command or file that shows it is there. */
const TEST_PACKAGES = {
  'dovecot-imapd': '/usr/lib/dovecot/imap',
  openssl: 'openssl',
  xvfb: 'xvfb-run',
  xauth: 'xauth',
  'fonts-noto-cjk': '/usr/share/fonts/opentype/noto/NotoSansCJK-Regular.ttc',
  'gnome-keyring': 'gnome-keyring-daemon',
  dbus: 'dbus-daemon',
  'liblinear-tools': 'liblinear-train',
  'libsvm-tools': 'svm-train',
  git: 'git',
};

const ON_LINUX = process.platform === 'linux';
const IN_VIRTUAL_DISPLAY = ON_LINUX ? ['xvfb-run', '-a', '-s', '-screen 0 1920x1200x24'] : [];

async function ensureTestPackages() {
  const missing = Object.entries(TEST_PACKAGES)
    .filter(([, sign]) => !(sign.startsWith('/') ? existsSync(sign) : hasCommand(sign)))
    .map(([name]) => name);
  if (missing.length > 0) await installSystemPackages(missing);
  await ensureCyrus();
}

/** @param {string[]} vitestArgs */
async function test(vitestArgs) {
  await ensureBuilt();
  if (ON_LINUX) await ensureTestPackages();
  await ensureSegmenter();
  const electron = executableIn(await ensureElectron());
  await installElectronLibraries(electron);

  const tool = (/** @type {string} */ path) => [electron, join(ROOT, 'node_modules', path)];
  const vitest = [...IN_VIRTUAL_DISPLAY, ...tool('vitest/vitest.mjs'), 'run', ...vitestArgs];
  const checks = {
    prettier: [...tool('prettier/bin/prettier.cjs'), '--check', '--log-level=warn', '.'],
    eslint: [...tool('eslint/bin/eslint.js'), '--max-warnings=0'],
    tsc: tool('typescript/bin/tsc'),
    vitest,
  };
  const env = { ...process.env, ELECTRON_RUN_AS_NODE: '1', WAYLAND_DISPLAY: undefined };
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
