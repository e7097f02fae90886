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
  | 'disk-full'
  | 'damaged-database'
  | 'newer-database'
  | 'worker-crashed'
  | 'bad-file'
  | 'bad-input'
  | 'not-found'
  | 'unsubscribe-failed'
  | 'unexpected';

/** A failure in a form that crosses to the window, which words it by its code. */
export interface ProblemReport {
  code: ProblemCode;
  /** An English sentence that names the cause. It holds no secret and no mail text. */
  message: string;
  /** The SHA-256 fingerprint of the certificate that was refused. */
  fingerprint?: string;
}

/** A failure whose cause is known and can be told to the person. */
export class Problem extends Error {
  readonly code: ProblemCode;
  readonly fingerprint: string | undefined;

  constructor(code: ProblemCode, message: string, options: ErrorOptions & { fingerprint?: string } = {}) {
    super(message, options);
    this.code = code;
    this.fingerprint = options.fingerprint;
  }
}

export function reportOf(error: unknown): ProblemReport {
  if (error instanceof Problem) {
    const { code, message, fingerprint } = error;
    return fingerprint ? { code, message, fingerprint } : { code, message };
  }
  return { code: 'unexpected', message: error instanceof Error ? error.message : String(error) };
}
