import { hash } from 'node:crypto';
import { canonicalPrefix, lentBytes } from './canonical.ts';

const FINGERPRINT_BYTES = 16;

export function fingerprintOfPrefix(canonical: string): string {
  const digest = hash('sha256', lentBytes(canonical));
  return Buffer.from(digest.slice(0, 2 * FINGERPRINT_BYTES), 'hex').toString('base64url');
}

/** Recognises a message by its first `PREFIX_BYTES`, whatever its line endings. */
export function fingerprintOf(source: Uint8Array): string {
  return fingerprintOfPrefix(canonicalPrefix(source));
}
