import { problems as english } from './text/en/problems/index.ts';

/** The kinds of failure that callers tell apart. */
export type ProblemCode =
  | 'wrong-password'
  | 'password-needed'
  | 'password-command-failed'
  | 'sign-in-needed'
  | 'oauth-client-needed'
  | 'unknown-host'
  | 'no-server-found'
  | 'untrusted-certificate'
  | 'changed-certificate'
  | 'no-encryption'
  | 'offline'
  | 'throttled'
  | 'server-refused'
  | 'mailbox-full'
  | 'junk-unknown'
  | 'disk-full'
  | 'damaged-database'
  | 'newer-database'
  | 'worker-crashed'
  | 'bad-file'
  | 'bad-input'
  | 'not-found'
  | 'unsubscribe-failed'
  | 'unexpected';

/** One sentence of the catalogue: a code, with its case after a slash where the code has several. */
export type ProblemKey = keyof typeof english;

/** A name, a number, quoted words or another sentence of the catalogue. Never a sentence of our own. */
type Value = string | number | Wording;

export interface Wording {
  key: ProblemKey;
  values: Record<string, Value>;
}

type Placeholders<Text> = Text extends `${string}{{${infer Name}}}${infer Rest}`
  ? Name | Placeholders<Rest>
  : never;
type ValuesOf<Key extends ProblemKey, Names extends string = Placeholders<(typeof english)[Key]>> = [
  Names,
] extends [never]
  ? [values?: Record<string, never>, options?: ErrorOptions]
  : [values: Record<Names, Value>, options?: ErrorOptions];

/** A key with exactly the values that its sentence names. */
export type ProblemArguments = { [Key in ProblemKey]: [key: Key, ...ValuesOf<Key>] }[ProblemKey];

/** A failure in a form that crosses to the window, which words it in the person's language. */
export interface ProblemReport extends Wording {
  code: ProblemCode;
  /** The English sentence, for the command line. It holds no secret and no mail text. */
  message: string;
  /** The SHA-256 fingerprint of the certificate that was refused. */
  fingerprint?: string;
}

export function wording(...[key, values = {}]: ProblemArguments): Wording {
  return { key, values };
}

export function sentenceOf(
  { key, values }: Wording,
  catalogue: Record<ProblemKey, string> = english,
): string {
  return catalogue[key].replace(/{{(\w+)}}/g, (_, name: string) => {
    const value = values[name];
    return typeof value === 'object' ? sentenceOf(value, catalogue) : String(value);
  });
}

/** A failure whose cause is known and can be told to the person. */
export class Problem extends Error {
  readonly code: ProblemCode;
  readonly key: ProblemKey;
  readonly values: Wording['values'];
  readonly fingerprint: string | undefined;

  constructor(...[key, values = {}, options]: ProblemArguments) {
    super(sentenceOf({ key, values }), options);
    this.code = codeOf(key);
    this.key = key;
    this.values = values;
    this.fingerprint = 'fingerprint' in values ? (values.fingerprint as string) : undefined;
  }

  /** The problem again, after its report has crossed from another thread or process. */
  static from({ key, values }: Wording): Problem {
    return new Problem(...([key, values] as ProblemArguments));
  }
}

function codeOf(key: ProblemCode | `${ProblemCode}/${string}`): ProblemCode {
  return key.split('/')[0] as ProblemCode;
}

export function reportOf(error: unknown): ProblemReport {
  const { code, key, values, message, fingerprint } =
    error instanceof Problem
      ? error
      : new Problem('unexpected', { detail: error instanceof Error ? error.message : String(error) });
  return { code, key, values, message, ...(fingerprint && { fingerprint }) };
}

/** The server could not be asked, so nothing is known about the password. */
export const isOutage = ({ code }: ProblemReport): boolean =>
  code === 'offline' || code === 'unknown-host' || code === 'throttled';
