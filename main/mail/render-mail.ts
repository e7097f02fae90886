import type { Rendering } from '../../shared/mail.ts';
import { bodyText, writtenLinks } from './body-text.ts';
import { canonicalPrefix, RENDER_BYTES } from './canonical.ts';
import { displayLine } from './clean-text.ts';
import type { Part } from './mime-parts.ts';
import { readMime, type TextPart } from './mime.ts';
import { safeHtml, webAddress } from './safe-html.ts';

const MAX_LINKS = 500;
const MAX_NAME_LENGTH = 255;

function embeddedImages(attachments: Part[]): Map<string, string> {
  const images = new Map<string, string>();
  for (const { contentId, type, content } of attachments) {
    if (!contentId || !type.startsWith('image/')) continue;
    const data = `data:${type};base64,${btoa(content)}`;
    images.set(contentId, data).set(encodeURIComponent(contentId.toWellFormed()), data);
  }
  return images;
}

function asHtml({ isHtml, text }: TextPart): string {
  if (isHtml) return text;
  return `<div style="white-space:pre-wrap">${text.replaceAll('&', '&amp;').replaceAll('<', '&lt;')}</div>`;
}

function writtenLinksOf(text: string): Rendering['links'] {
  return writtenLinks(text).flatMap((written) => {
    const url = webAddress(/^www/i.test(written) ? `http://${written}` : written);
    return url ? [{ text: written, url }] : [];
  });
}

async function render(source: Uint8Array): Promise<Rendering> {
  const { texts, attachments } = await readMime(canonicalPrefix(source, RENDER_BYTES));
  const hasHtml = texts.some((part) => part.isHtml);
  const shown = texts.filter((part) => part.isHtml || !part.isAlternative);
  const text = hasHtml
    ? bodyText(texts, RENDER_BYTES).text
    : texts.map((part) => part.text.trimEnd()).join('\n\n');
  const page = hasHtml ? safeHtml(shown.map(asHtml).join('\n'), embeddedImages(attachments)) : null;
  const links = new Map<string, Rendering['links'][number]>();
  for (const link of page?.links ?? []) links.set(`${link.url} ${link.text}`, link);
  const linked = new Set(page?.links.map((link) => link.url));
  // An address that is a link's label leads where the link does, and must not be listed as leading to itself.
  const written = page?.links.length ? page.unlinkedText : text;
  for (const link of writtenLinksOf(written)) if (!linked.has(link.url)) links.set(link.url, link);
  return {
    html: page?.html ?? null,
    text,
    links: [...links.values()].slice(0, MAX_LINKS),
    blockedImages: page?.blockedImages ?? 0,
    attachments: attachments.map(({ name, type, content }) => ({
      name: displayLine(name, MAX_NAME_LENGTH),
      type: displayLine(type, MAX_NAME_LENGTH),
      size: content.length,
    })),
  };
}

/** Makes the first `RENDER_BYTES` of a message safe to show. Null for one that is malformed or past the limits. */
export function renderMail(source: Uint8Array): Promise<Rendering | null> {
  return render(source).catch(() => null);
}
