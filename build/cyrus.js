// Debian will not install Cyrus beside Dovecot, so the tests run it from its unpacked packages.
import { chmodSync, existsSync, mkdirSync, mkdtempSync, readdirSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from './launcher/places.js';
import { step } from './launcher/processes.js';
import { installSystemPackages } from './launcher/system-packages.js';

const CACHE = join(ROOT, 'node_modules', '.cache');
const PACKAGES = ['cyrus-common', 'cyrus-imapd'];

/** Stands for `/` in the paths of Cyrus's files. */
export const CYRUS_ROOT = join(CACHE, 'cyrus');

export async function ensureCyrus() {
  if (existsSync(CYRUS_ROOT)) return;
  // Installing anything also fetches the package lists, which a fresh machine lacks.
  await installSystemPackages(['sasl2-bin', 'libsasl2-modules']);
  mkdirSync(CACHE, { recursive: true });
  const scratch = mkdtempSync(join(CACHE, 'fetching-'));
  try {
    await step('apt-get', ['download', ...PACKAGES], { cwd: scratch });
    const unpacked = join(scratch, 'root');
    const dependencies = [];
    for (const file of readdirSync(scratch)) {
      await step('dpkg-deb', ['--extract', file, unpacked], { cwd: scratch });
      dependencies.push(
        ...(await step('dpkg-deb', ['--field', file, 'Depends'], { cwd: scratch })).split(','),
      );
    }
    const libraries = dependencies.map((name) => name.trim()).filter((name) => /^(lib|zlib)/.test(name));
    await installSystemPackages([...new Set(libraries)]);
    chmodSync(unpacked, 0o755);
    renameSync(unpacked, CYRUS_ROOT);
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}
