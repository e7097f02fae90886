import { createContext, runInContext } from 'node:vm';
import type { Extras, ParsedMail } from '../../../../shared/mail.ts';
import { parseMail, type Guard } from '../../../mail/parse-mail.ts';
import { serialised } from '../../../mail/unreadable.ts';

const PATIENCE_MS = 500;
const context = createContext();

/** A script's time limit is the one way to stop work in this thread. */
export const inTime: Guard = <Result>(work: () => Result) =>
  runInContext('work()', Object.assign(context, { work }), { timeout: PATIENCE_MS }) as Result;

/** Parses in the caller's thread. Null for a slow message, which a worker must then judge: the machine may be busy. */
export async function parseHere(source: Uint8Array, extras: Extras): Promise<ParsedMail | null> {
  const mail = await parseMail(source, extras, inTime).catch(() => null);
  return mail && mail.summary.whyUnreadable !== 'parser-failed' ? serialised(mail) : null;
}
