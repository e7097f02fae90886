import { join } from 'node:path';
import { IS_ROOT, hasCommand, messageOf, say, step } from './processes.js';

/** The Debian packages that bring every library Electron links to, under their newer and older names. */
export const ELECTRON_LIBRARIES = [
  'libgtk-3-0t64 | libgtk-3-0',
  'libasound2t64 | libasound2',
  'libnss3',
  'libgbm1',
  'libudev1',
];

/**
 * @param {string[]} packages Debian packages, each with its alternatives.
 * @param {string} [missing] What they are needed for.
 */
export async function installSystemPackages(packages, missing = packages.join(', ')) {
  const advice = `This system lacks ${missing}. Install the same with its package manager and try again.`;
  if (!hasCommand('apt-get')) throw new Error(advice);
  say(`installing system packages: ${packages.join(', ')}`);
  const script = [join(import.meta.dirname, 'apt-install.sh'), ...packages];
  try {
    await (IS_ROOT ? step('sh', script) : step('sudo', ['sh', ...script]));
  } catch (error) {
    throw new Error(`${advice}\n${messageOf(error)}`, { cause: error });
  }
}

/**
 * Installs the system libraries that Electron lacks, and tells whether there were any.
 * @param {string} executable
 */
export async function installElectronLibraries(executable) {
  if (process.platform !== 'linux') return false;
  const links = await step('ldd', [executable]);
  const missing = [...links.matchAll(/(\S+) => not found/g)].map(([, name]) => name);
  if (missing.length > 0) await installSystemPackages(ELECTRON_LIBRARIES, missing.join(', '));
  return missing.length > 0;
}
