import { extractImages, extractLinks, extractText, getDocumentProxy } from 'unpdf';
import { codesInPixels, MAX_PIXELS } from './qr-codes.ts';
import type { Contents } from './read-attachments.ts';

const PAGES = [1, 2];
const MAX_PICTURES = 4;

/** The text and links of a PDF's first pages, and the QR codes among the pictures of its first. */
export async function readPdf(bytes: Uint8Array): Promise<Contents> {
  const pdf = await getDocumentProxy(bytes, {
    // PDF.js would write its warnings into the command line's output.
    verbosity: 0,
    maxImageSize: MAX_PIXELS,
    disableFontFace: true,
    isOffscreenCanvasSupported: false,
    isImageDecoderSupported: false,
  });
  try {
    const { text } = await extractText(pdf, { pages: PAGES, mergePages: true });
    const { links } = await extractLinks(pdf, { pages: PAGES });
    const codes: string[] = [];
    for (const picture of (await extractImages(pdf, 1)).slice(0, MAX_PICTURES)) {
      codes.push(await codesInPixels(picture));
    }
    return { text: [...codes, text].join('\n'), links: links.flat() };
  } finally {
    await pdf.loadingTask.destroy();
  }
}
