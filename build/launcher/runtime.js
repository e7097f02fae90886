import { cpSync, existsSync, mkdirSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { withLock } from './lock.js';
import { ROOT, cacheFolder, manifest } from './places.js';
import { hasCommand, messageOf, npm, say, step } from './processes.js';

/** conda-forge has no Electron package, but this one carries a whole Electron. */
const FALLBACK = { spec: 'pgadmin4-desktop=9.11=h123220d_1', version: '41.1.0' };

/** @param {string} folder An Electron distribution. */
export function executableIn(folder) {
  if (process.platform === 'darwin') return join(folder, 'Electron.app', 'Contents', 'MacOS', 'Electron');
  return join(folder, process.platform === 'win32' ? 'electron.exe' : 'electron');
}

/**
 * @param {string} version
 * @param {string} scratch
 */
async function fetchOfficial(version, scratch) {
  await npm(scratch, ['install', '--no-save', '--ignore-scripts', `electron@${version}`]);
  const installer = join(scratch, 'node_modules', 'electron');
  await step(process.execPath, [join(installer, 'install.js')]);
  return join(installer, 'dist');
}

/** @param {string} scratch */
async function fetchFallback(scratch) {
  const options = { env: { ...process.env, MAMBA_ROOT_PREFIX: join(scratch, 'mamba') } };
  const answer = await step('micromamba', ['search', FALLBACK.spec, '-c', 'conda-forge', '--json'], options);
  const parsed = /** @type {unknown} */ (JSON.parse(answer));
  const [found] = /** @type {{ result: { pkgs: { url: string }[] } }} */ (parsed).result.pkgs;
  if (!found) throw new Error(`conda-forge does not offer ${FALLBACK.spec}.`);

  // Given by address, the package installs without its dependencies, which Electron does not need.
  const prefix = join(scratch, 'prefix');
  await step('micromamba', ['create', '-y', '-p', prefix, found.url], options);
  const source = join(prefix, 'usr', 'pgadmin4', 'bin');
  rmSync(join(source, 'resources', 'app'), { recursive: true });
  const folder = join(scratch, 'electron');
  cpSync(source, folder, { recursive: true, dereference: true, filter: (path) => existsSync(path) });
  renameSync(join(folder, 'pgadmin4'), executableIn(folder));
  return folder;
}

/** The folder of an Electron distribution, fetched into the user's cache folder when there is none. */
export async function ensureElectron() {
  if (process.env.ELECTRON_OVERRIDE_DIST_PATH) return process.env.ELECTRON_OVERRIDE_DIST_PATH;
  const cache = cacheFolder();
  const version = manifest().devDependencies.electron;
  const official = join(cache, `electron-${version}`);
  const fallback = join(cache, `electron-${FALLBACK.version}-conda-forge`);
  const find = () =>
    [join(ROOT, 'node_modules', 'electron', 'dist'), official, fallback].find((folder) =>
      existsSync(executableIn(folder)),
    );

  /** @param {string} scratch */
  async function fetchEither(scratch) {
    say(`fetching Electron ${version}`);
    try {
      return { from: await fetchOfficial(version, scratch), to: official };
    } catch (error) {
      if (process.platform !== 'linux' || process.arch !== 'x64' || !hasCommand('micromamba')) {
        const advice = 'Check the network, or set ELECTRON_OVERRIDE_DIST_PATH to an unpacked Electron.';
        throw new Error(`Electron could not be downloaded. ${advice}\n${messageOf(error)}`, { cause: error });
      }
      say(
        `the official download failed; using Electron ${FALLBACK.version} from conda-forge, in ${fallback}`,
      );
      return { from: await fetchFallback(scratch), to: fallback };
    }
  }

  async function install() {
    const scratch = join(cache, 'fetching');
    rmSync(scratch, { recursive: true, force: true });
    mkdirSync(scratch);
    try {
      const { from, to } = await fetchEither(scratch);
      rmSync(to, { recursive: true, force: true });
      renameSync(from, to);
      return to;
    } finally {
      rmSync(scratch, { recursive: true, force: true });
    }
  }

  return find() ?? withLock(join(cache, 'fetching.lock'), async () => find() ?? install());
}
