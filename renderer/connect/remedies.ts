import type { ProblemCode, ProblemKey, ProblemReport } from '../../shared/problem.ts';
import type { en } from '../../shared/text/en/index.ts';

export type Field = 'host' | 'port' | 'user' | 'password' | 'client';

interface Remedy {
  field?: Field;
  advice?: keyof typeof en.loginAdvice;
}

/** By the exact failure, or else by its code. */
const REMEDIES: Partial<Record<ProblemKey | ProblemCode, Remedy>> = {
  'unknown-host': { field: 'host' },
  offline: { field: 'port', advice: 'server' },
  'offline/sign-in': {},
  'no-encryption': { field: 'port', advice: 'port' },
  'password-needed': { field: 'password' },
  'wrong-password': { field: 'password', advice: 'password' },
  'wrong-password/app-password': { field: 'password' },
  'wrong-password/expired': { field: 'password' },
  'wrong-password/unknown-user': { field: 'user' },
  'wrong-password/imap-off': {},
  'wrong-password/no-method': {},
  'oauth-client-needed': { field: 'client' },
};

/** What to change after a failed login, and what to say where the failure's own sentence does not. */
export function remedyFor(problem: ProblemReport | null): Remedy | undefined {
  return problem ? (REMEDIES[problem.key] ?? REMEDIES[problem.code]) : undefined;
}

export const isServerField = (field: Field | undefined): boolean =>
  field === 'host' || field === 'port' || field === 'user';

const takeFocus = (input: HTMLInputElement | null) => input?.focus({ preventScroll: true });

/** Marks the field that a failure points to, and puts the cursor there. */
export const pointedAt = (suspected: boolean) => (suspected ? { 'aria-invalid': true, ref: takeFocus } : {});
