import {
  isWorthOpening,
  MAX_OPENED,
  type OpenedKind,
  openedKindOf,
} from '../../../shared/further-reading.ts';
import { bodyText, writtenLinks } from '../body-text.ts';
import { decodeText } from '../charset.ts';
import { clip, tidySpace, withoutInvisible } from '../clean-text.ts';
import { headerFields } from '../header-fields.ts';
import { messageIn, type Part } from '../mime-parts.ts';
import { type MimeMessage, readMime } from '../mime.ts';

export interface Contents {
  text: string;
  links: string[];
}

const MAX_TEXT_OF_EACH = 4000;

const bytesOf = ({ content }: Part): Uint8Array => new Uint8Array(Buffer.from(content, 'latin1'));

/** Each library is large, and is loaded when its kind of file first comes. */
const READERS: Record<OpenedKind, (part: Part, around: MimeMessage) => Promise<Contents>> = {
  pdf: async (part) => (await import('./pdf.ts')).readPdf(bytesOf(part)),
  image: async (part) => ({
    text: await (await import('./qr-codes.ts')).codesInFile(bytesOf(part)),
    links: [],
  }),
  calendar: async ({ content, charset }, { detected }) =>
    (await import('./invitation.ts')).readInvitation(decodeText(content, [charset], detected)),
  async message(part) {
    const message = await readMime(messageIn(part));
    const { text, links } = bodyText(message.texts, MAX_TEXT_OF_EACH);
    return { text: `${headerFields(message).subject}\n${text}`, links };
  },
};

/** What a message's first few attachments say. One that is damaged or locked says nothing. */
export async function readAttachments(message: MimeMessage): Promise<Contents> {
  const worthOpening = message.attachments.filter((part) => isWorthOpening(part, part.content.length));
  const [texts, links]: string[][] = [[], []];
  for (const part of worthOpening.slice(0, MAX_OPENED)) {
    const contents = await READERS[openedKindOf(part)!](part, message).catch(() => null);
    if (!contents) continue;
    const text = clip(tidySpace(withoutInvisible(contents.text)), MAX_TEXT_OF_EACH);
    texts.push(text);
    links.push(...new Set([...contents.links, ...writtenLinks(text)]));
  }
  return { text: texts.filter(Boolean).join('\n'), links };
}
