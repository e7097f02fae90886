import { byteString, FILE_PREFIX_BYTES, preambleLength } from './canonical.ts';

/**
 * The message with an `X-Mailsift` header on top and every other byte as it was. A sender can write that
 * header too, but never above this one, so delivery rules must test the first.
 */
export function withVerdictHeader(source: Buffer, value: string): Buffer {
  const start = byteString(source, FILE_PREFIX_BYTES);
  const preamble = start.slice(0, preambleLength(start));
  // After a blank line it would be part of the body.
  const top = preamble.includes('From ') ? preamble.length : preamble.replace(/[\r\n]/g, '').length;
  const lineEnding = /\r?\n/.exec(start.slice(top))?.[0] ?? '\n';
  const header = `X-Mailsift: ${value.replace(/[^ -~]+/g, ' ')}${lineEnding}`;
  return Buffer.concat([source.subarray(0, top), Buffer.from(header), source.subarray(top)]);
}
