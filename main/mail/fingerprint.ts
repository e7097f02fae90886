import { createHash } from 'node:crypto';
import { canonicalPrefix } from './canonical.ts';

/** Recognises a message by its first `PREFIX_BYTES`, whatever its line endings. */
export function fingerprintOf(source: Uint8Array): string {
  return createHash('sha256').update(canonicalPrefix(source), 'latin1').digest().toString('base64url', 0, 16);
}
