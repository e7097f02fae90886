import { sentenceOf, wording, type Wording } from './problem.ts';

const REASONS = new Map([
  ['ENOENT', wording('bad-file/missing')],
  ['ENOTDIR', wording('bad-file/missing')],
  ['EISDIR', wording('bad-file/folder')],
  ['EACCES', wording('bad-file/forbidden')],
  ['EPERM', wording('bad-file/forbidden')],
]);

/** Why a file could not be read or written. */
export function whyFileFailed(error: unknown): Wording {
  const { code = '', message } = error as Error & { code?: string };
  return REASONS.get(code) ?? wording('bad-file/system', { detail: message });
}

/** The same in English, for the command line. */
export const fileFailure = (error: unknown): string => sentenceOf(whyFileFailed(error));
