import { hash } from 'node:crypto';
import { canonicalPrefix } from './canonical.ts';

const FINGERPRINT_BYTES = 16;

export function fingerprintOfPrefix(canonical: string): string {
  return hash('sha256', Buffer.from(canonical, 'latin1'), 'buffer').toString(
    'base64url',
    0,
    FINGERPRINT_BYTES,
  );
}

/** Recognises a message by its first `PREFIX_BYTES`, whatever its line endings. */
export function fingerprintOf(source: Uint8Array): string {
  return fingerprintOfPrefix(canonicalPrefix(source));
}
