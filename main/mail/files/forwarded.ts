import { canonicalPrefix } from '../canonical.ts';
import { firstValue, type Header, splitHeaderBlock } from '../header-block.ts';
import { messageIn, type Part, partsOf } from '../mime-parts.ts';
import type { FoundMessage } from './messages.ts';

const CARRIER = /^\s*(?:multipart\/(?:mixed|digest)|message\/rfc822)/i;
/** An encoded name does not show its ending. */
const MAY_NAME_MESSAGE = /message\/rfc822|\.eml\b|name(?:\*|=\s*"?=\?)/i;

/** Webmail attaches a message as a plain file. A filter's wrapper is read through, and stays what it is. */
const isAttachedMessage = ({ role, depth, type, name, isOriginal }: Part): boolean =>
  depth <= 1 && !isOriginal && (type === 'message/rfc822' || (role === 'attachment' && /\.eml$/i.test(name)));

/** Not every program saves the empty return path. */
const isBounce = (headers: Header[]): boolean =>
  /^\s*<>/.test(firstValue(headers, 'return-path')) || /\bmailer-daemon\b/i.test(firstValue(headers, 'from'));

/** The messages that someone has forwarded as attachments. A bounce forwards nothing: it quotes the person's own mail. */
export async function forwardedIn(
  { whole }: FoundMessage,
  headers: Header[],
  start: string,
): Promise<Buffer[]> {
  const isCarrier = CARRIER.test(firstValue(headers, 'content-type')) && !isBounce(headers);
  if (!isCarrier || !MAY_NAME_MESSAGE.test(start)) return [];
  try {
    const parts = await partsOf(headers, splitHeaderBlock(canonicalPrefix(await whole(), Infinity)).body);
    return parts.filter(isAttachedMessage).map((part) => Buffer.from(messageIn(part), 'latin1'));
  } catch {
    // The parser then says what is wrong with it.
    return [];
  }
}
