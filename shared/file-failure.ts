const REASONS = new Map([
  ['ENOENT', 'There is no such file or folder.'],
  ['ENOTDIR', 'There is no such file or folder.'],
  ['EISDIR', 'It is a folder, not a file.'],
  ['EACCES', 'Permission was denied.'],
  ['EPERM', 'Permission was denied.'],
]);

/** Why a file could not be read or written, as a sentence. */
export function fileFailure(error: unknown): string {
  const { code = '', message } = error as Error & { code?: string };
  return REASONS.get(code) ?? message;
}
