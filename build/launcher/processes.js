import { spawn } from 'node:child_process';
import { existsSync } from 'node:fs';
import { constants } from 'node:os';
import { delimiter, join } from 'node:path';

/** @typedef {{ code: number | null, signal: NodeJS.Signals | null }} Ending */
/** @typedef {import('node:child_process').SpawnOptions} SpawnOptions */

const FORWARDED_SIGNALS = /** @type {const} */ (['SIGINT', 'SIGTERM', 'SIGHUP']);

export const IS_ROOT = process.getuid?.() === 0;

/**
 * Set-up speaks on standard error only, because standard output belongs to the command.
 * @param {string} line
 */
export function say(line) {
  process.stderr.write(`mailsift: ${line}\n`);
}

/** @param {unknown} error */
export function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}

/** @param {string} command */
export function hasCommand(command) {
  const folders = [...(process.env.PATH ?? '').split(delimiter), '/usr/sbin'];
  return folders.some((folder) => existsSync(join(folder, command)));
}

/**
 * Waits for a child, passing on the signals that would otherwise end only this process.
 * @param {import('node:child_process').ChildProcess} child
 * @returns {Promise<Ending>}
 */
async function attend(child) {
  const forward = (/** @type {NodeJS.Signals} */ signal) => void child.kill(signal);
  for (const signal of FORWARDED_SIGNALS) process.on(signal, forward);
  try {
    return await new Promise((resolve, reject) => {
      child.on('error', reject).on('close', (code, signal) => resolve({ code, signal }));
    });
  } finally {
    for (const signal of FORWARDED_SIGNALS) process.off(signal, forward);
  }
}

/**
 * Runs a program on this process's own input and output.
 * @param {string} command
 * @param {string[]} args
 * @param {SpawnOptions} [options]
 */
export function handOver(command, args, options) {
  return attend(spawn(command, args, { stdio: 'inherit', ...options }));
}

/**
 * Ends this process the way that a child ended.
 * @param {Ending} ending
 * @returns {never}
 */
export function endLike({ code, signal }) {
  if (signal) process.kill(process.pid, signal);
  process.exit(signal ? 128 + constants.signals[signal] : code);
}

/**
 * Runs a set-up step and gives its output, which is shown only if it fails. Standard input stays unread.
 * @param {string} command
 * @param {string[]} args
 * @param {SpawnOptions} [options]
 */
export async function step(command, args, options) {
  const child = spawn(command, args, { stdio: ['ignore', 'pipe', 'pipe'], ...options });
  let output = '';
  let errors = '';
  child.stdout?.setEncoding('utf8').on('data', (/** @type {string} */ text) => (output += text));
  child.stderr?.setEncoding('utf8').on('data', (/** @type {string} */ text) => (errors += text));
  const ending = await attend(child);
  if (FORWARDED_SIGNALS.some((signal) => signal === ending.signal)) endLike(ending);
  if (ending.code === 0) return output;
  throw new Error(`"${[command, ...args].join(' ')}" failed:\n${(output + errors).trim()}`);
}

/**
 * Runs npm on one folder, whatever the npm command that started this process was told.
 * @param {string} folder
 * @param {string[]} args
 */
export function npm(folder, args) {
  const local = ['--global=false', '--location=project', '--prefix=.', '--dry-run=false'];
  const quiet = ['--no-audit', '--no-fund', '--loglevel=error'];
  return step('npm', [...args, ...local, ...quiet], { cwd: folder, shell: process.platform === 'win32' });
}

/** @param {unknown} error */
export function reportFailure(error) {
  say(messageOf(error));
  process.exitCode = 1;
}
