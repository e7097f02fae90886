// Debian will not install Cyrus beside Dovecot, so the tests run it from its unpacked packages.
import { chmodSync, existsSync, mkdirSync, mkdtempSync, readdirSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from './launcher/places.js';
import { step } from './launcher/processes.js';
import { installSystemPackages } from './launcher/system-packages.js';

const CACHE = join(ROOT, 'node_modules', '.cache');
const PACKAGES = ['cyrus-common', 'cyrus-imapd'];
const TOOLS = ['sasl2-bin', 'libsasl2-modules'];

/** Stands for `/` in the paths of Cyrus's files. */
export const CYRUS_ROOT = join(CACHE, 'cyrus');

/** @param {string[]} packages */
async function areInstalled(packages) {
  const plan = step('apt-get', ['satisfy', '--simulate', '--no-install-recommends', ...packages]);
  return plan.then(
    (steps) => !/^Inst /m.test(steps),
    () => false,
  );
}

export async function ensureCyrus() {
  if (existsSync(CYRUS_ROOT)) return;
  mkdirSync(CACHE, { recursive: true });
  const scratch = mkdtempSync(join(CACHE, 'fetching-'));
  try {
    const download = () => step('apt-get', ['download', ...PACKAGES], { cwd: scratch });
    // Installing anything also renews the package lists, which may be missing or out of date.
    await download().catch(() => installSystemPackages(TOOLS).then(download));
    const unpacked = join(scratch, 'root');
    const dependencies = [];
    for (const file of readdirSync(scratch)) {
      await step('dpkg-deb', ['--extract', file, unpacked], { cwd: scratch });
      dependencies.push(
        ...(await step('dpkg-deb', ['--field', file, 'Depends'], { cwd: scratch })).split(','),
      );
    }
    const libraries = dependencies.map((name) => name.trim()).filter((name) => /^(lib|zlib)/.test(name));
    const needed = [...new Set([...TOOLS, ...libraries])];
    if (!(await areInstalled(needed))) await installSystemPackages(needed);
    chmodSync(unpacked, 0o755);
    renameSync(unpacked, CYRUS_ROOT);
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}
