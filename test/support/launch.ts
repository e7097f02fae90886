import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { buffer, text } from 'node:stream/consumers';
import { ensureBuilt } from '../../build/freshness.js';
import { DIST, ROOT } from '../../build/launcher/places.js';
import { IS_ROOT } from '../../build/launcher/processes.js';

export { ensureBuilt, ROOT };

/** Tests run on Electron's own Node, so this is Electron. */
export const ELECTRON = process.execPath;
export const SANDBOX_ARGS = IS_ROOT ? ['--no-sandbox'] : [];

export interface RunOptions {
  home?: string;
  cwd?: string;
  input?: string | Buffer;
  env?: NodeJS.ProcessEnv;
}

/** This process's environment without what makes Electron act as Node. */
export function plainEnv(extra: NodeJS.ProcessEnv = {}) {
  const env = { ...process.env, ELECTRON_RUN_AS_NODE: undefined, ...extra };
  return Object.fromEntries(Object.entries(env).filter(([, value]) => value !== undefined));
}

/** What Playwright's `_electron.launch` needs to open the built app on a data folder. */
export async function windowLaunchOptions(home: string, env: NodeJS.ProcessEnv = {}) {
  await ensureBuilt(['workers', 'window']);
  return {
    executablePath: ELECTRON,
    args: [ROOT, ...SANDBOX_ARGS],
    env: plainEnv({ MAILSIFT_HOME: home, ...env }),
  };
}

/** Starts a program. `result` settles once it has ended, whatever its exit code. */
export function startProgram(command: string, args: string[], { home, cwd, input, env }: RunOptions = {}) {
  const child = spawn(command, args, { cwd, env: plainEnv({ MAILSIFT_HOME: home, ...env }) });
  // A program may end without reading its input.
  child.stdin.on('error', () => {}).end(input);
  const result = Promise.all([buffer(child.stdout), text(child.stderr), once(child, 'close')]).then(
    ([bytes, stderr, [code, signal]]) => ({ code, signal, stdout: bytes.toString(), bytes, stderr }),
  );
  return { child, result };
}

/** Starts the built command line as one process, so that a test can signal or kill it. */
export async function startCli(args: string[], options: RunOptions & { home: string }) {
  await ensureBuilt(['workers', 'cli']);
  const env = { ELECTRON_RUN_AS_NODE: '1', ...options.env };
  return startProgram(ELECTRON, [join(DIST, 'cli.js'), ...args], { ...options, env });
}

export async function runCli(args: string[], options: RunOptions & { home: string }) {
  return (await startCli(args, options)).result;
}
