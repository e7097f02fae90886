import { spawn } from 'node:child_process';
import { setFlagsFromString } from 'node:v8';
import type { AccountStatus } from '../../shared/accounts.ts';
import type { Engine } from '../engine/engine.ts';
import { note } from './output.ts';
import { askPassword } from './password-prompt.ts';

const OPENERS: Partial<Record<NodeJS.Platform, string[]>> = {
  darwin: ['open'],
  win32: ['rundll32', 'url.dll,FileProtocolHandler'],
};

function openBrowser(url: string): Promise<void> {
  note(`Sign in with your browser at ${url}`);
  const [command, ...options] = OPENERS[process.platform] ?? ['xdg-open'];
  const env = { ...process.env, ELECTRON_RUN_AS_NODE: undefined };
  // Without a browser here, the printed address serves.
  spawn(command, [...options, url], { stdio: 'ignore', detached: true, env })
    .on('error', () => {})
    .unref();
  return Promise.resolve();
}

/** Suits V8 to a flood of mail, at the price of a slightly slower start for the workers. */
export function prepareForMuchMail(): void {
  // A worker's heap starts so small that it would be collected in full several times a second.
  setFlagsFromString('--initial-old-space-size=96');
  // The slowest compiler repays its time only on the hottest loops.
  setFlagsFromString('--invocation-count-for-turbofan=100000');
}

/** In a long job, each thread's heap would otherwise grow to several times what it holds. */
export function keepHeapsSmall(): void {
  setFlagsFromString('--min-semi-space-size=8');
  setFlagsFromString('--semi-space-growth-factor=1');
  setFlagsFromString('--heap-growing-percent=60');
}

export async function withEngine<Result>(
  work: (engine: Engine) => Promise<Result>,
  { isBrief = false } = {},
): Promise<Result> {
  const { openEngine } = await import('../engine/engine.ts');
  const engine = await openEngine({ openBrowser, askPassword, isBrief });
  try {
    return await work(engine);
  } finally {
    await engine.close();
  }
}

export async function accountNamed(engine: Engine, typed: string): Promise<AccountStatus> {
  const { accountAddress } = await import('../engine/api/actions/account-requests.ts');
  const account = (await engine.accounts()).find(({ address }) => address === accountAddress(typed));
  if (!account) throw new Error(`There is no account ${typed}. "mailsift account list" shows the accounts.`);
  return account;
}

/** The id for an `--account` option; null without one. */
export async function accountIdOf(engine: Engine, typed: string | undefined): Promise<number | null> {
  return typed === undefined ? null : (await accountNamed(engine, typed)).id;
}

export function wholeNumber(what: string, text: string): number {
  if (!/^\d{1,15}$/.test(text)) throw new Error(`${what} must be a whole number, not "${text}".`);
  return Number(text);
}

/** Reports a failure that does not stop the rest of the command. */
export function fail(message: string): void {
  note(`mailsift: ${message}`);
  process.exitCode = 1;
}

export const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`;
