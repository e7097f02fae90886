import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { imageDimensionsFromData } from 'image-dimensions';
import { prepareZXingModule, readBarcodes } from 'zxing-wasm/reader';

/** A small file can unpack into a huge picture. */
export const MAX_PIXELS = 9_000_000;

/** In its package in a checkout, and beside this code once built. */
const DECODER = import.meta.url.endsWith('.ts')
  ? createRequire(import.meta.url).resolve('zxing-wasm/reader/zxing_reader.wasm')
  : new URL('zxing_reader.wasm', import.meta.url);

// Without the bytes, the library would fetch them from the internet.
prepareZXingModule({ overrides: { wasmBinary: new Uint8Array(readFileSync(DECODER)).buffer } });

async function codesIn(picture: Uint8Array | ImageData): Promise<string> {
  const found = await readBarcodes(picture, { formats: ['QRCode'], maxNumberOfSymbols: 4 });
  return found.map(({ text }) => text).join('\n');
}

/** What the QR codes in a PNG, JPEG or GIF file say, one to a line. */
export async function codesInFile(bytes: Uint8Array): Promise<string> {
  const size = imageDimensionsFromData(bytes);
  return size && size.width * size.height <= MAX_PIXELS ? codesIn(bytes) : '';
}

/** The same for a picture with four bytes to a pixel. */
export function codesInPixels(picture: {
  data: ArrayLike<number>;
  width: number;
  height: number;
}): Promise<string> {
  return codesIn({ ...picture, data: new Uint8ClampedArray(picture.data), colorSpace: 'srgb' });
}
