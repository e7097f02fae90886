import { readFileSync } from 'node:fs';
import module from 'node:module';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { Worker } from 'node:worker_threads';
import { ensureBuilt } from '../freshness.js';
import { trySegmenter } from './dependencies.js';
import { APP, DIST, ROOT, cacheFolder } from './places.js';
import { IS_ROOT, endLike, handOver } from './processes.js';
import { ensureElectron, executableIn } from './runtime.js';

const LIFELINE = ['--require', join(import.meta.dirname, 'lifeline.cjs')];
const LOADER_FAILED = 127;

/** True from Node 22.19 and 24.6. The parser's watchdog needs this method, and better-sqlite3 crashes Node 20. */
const NODE_IS_RECENT = 'cpuUsage' in Worker.prototype;

/** @param {number} pid */
function parentOf(pid) {
  try {
    return /^PPid:\s*(\d+)/m.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1];
  } catch {
    return undefined;
  }
}

/** npm runs a script from the package's folder, and through a shell that passes no signal on. */
function standInForNpm() {
  if (process.env.INIT_CWD) process.chdir(process.env.INIT_CWD);
  const ancestry = () => `${process.ppid} ${parentOf(process.ppid)}`;
  const atStart = ancestry();
  const watch = setInterval(() => {
    if (ancestry() === atStart) return;
    clearInterval(watch);
    process.kill(process.pid, 'SIGTERM');
  }, 200).unref();
}

/** @param {'cli' | 'window'} part */
async function prepare(part) {
  const { npm_package_json, npm_lifecycle_event = '' } = process.env;
  const isOwnScript = npm_package_json === join(ROOT, 'package.json');
  if (isOwnScript && ['start', 'mailsift'].includes(npm_lifecycle_event)) standInForNpm();
  await ensureBuilt(['workers', part]);
  await trySegmenter();
  process.env.NODE_COMPILE_CACHE ??= join(cacheFolder(), 'compiled');
}

/**
 * @param {string[]} args
 * @param {{ asNode: boolean }} mode
 */
async function runElectron(args, { asNode }) {
  const executable = executableIn(await ensureElectron());
  const env = {
    ...process.env,
    ELECTRON_RUN_AS_NODE: asNode ? '1' : undefined,
    MAILSIFT_LAUNCHER_PID: String(process.pid),
  };
  const run = () => handOver(executable, [...LIFELINE, ...args], { env });
  const ending = await run();
  if (ending.code !== LOADER_FAILED) endLike(ending);
  // Looking for missing libraries only after a failure keeps every other start quick.
  const { installElectronLibraries } = await import('./system-packages.js');
  endLike((await installElectronLibraries(executable)) ? await run() : ending);
}

/** @param {string[]} electronArgs */
export async function openWindow(electronArgs) {
  await prepare('window');
  // Chromium refuses to start its sandbox as root.
  await runElectron([APP, ...(IS_ROOT ? ['--no-sandbox'] : []), ...electronArgs], { asNode: false });
}

/** Runs this process's arguments as a command. */
export async function runCommand() {
  await prepare('cli');
  const cli = join(DIST, 'cli.js');
  if (!NODE_IS_RECENT) return runElectron([cli, ...process.argv.slice(2)], { asNode: true });
  module.enableCompileCache(process.env.NODE_COMPILE_CACHE);
  await import(pathToFileURL(cli).href);
}
