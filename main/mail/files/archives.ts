import { pipeline } from 'node:stream';
import { createGunzip } from 'node:zlib';
import iconv from 'iconv-lite';
import { Parser, type ReadEntry } from 'tar';
import { openPromise } from 'yauzl';
import { byteString } from '../canonical.ts';
import { decodeText, detectorFor } from '../charset.ts';
import { CHUNK_BYTES, type Chunks } from './chunks.ts';

/** A file in an archive. It can be read only until the next is asked for. */
export interface Member {
  name: string;
  chunks: Chunks;
}

export function gunzipped(chunks: Chunks): Chunks {
  // A failure reaches whoever reads the result.
  return pipeline(chunks, createGunzip({ chunkSize: CHUNK_BYTES }), () => {});
}

export async function* fromUtf16(chunks: Chunks): AsyncGenerator<Buffer> {
  const decoder = iconv.getDecoder('utf-16');
  for await (const chunk of chunks) yield Buffer.from(decoder.write(chunk));
  yield Buffer.from(decoder.end() ?? '');
}

export async function* zipMembers(path: string): AsyncGenerator<Member> {
  const zip = await openPromise(path, { autoClose: false, decodeStrings: false });
  try {
    const entries = await Array.fromAsync(zip.eachEntry());
    // Windows writes names in the computer's own charset, and does not say which.
    const names = entries.map(({ fileNameRaw }) => ({ content: byteString(fileNameRaw) }));
    const detected = detectorFor(() => names);
    for (const [at, entry] of entries.entries()) {
      const name = decodeText(names[at].content, [], detected).replaceAll('\\', '/');
      async function* chunks(): Chunks {
        yield* await zip.openReadStreamPromise(entry);
      }
      if (!name.endsWith('/')) yield { name, chunks: chunks() };
    }
  } finally {
    zip.close();
  }
}

/** Each entry, followed by its contents. The parser is fed only as fast as these are taken. */
async function* tarPieces(chunks: Chunks): AsyncGenerator<ReadEntry | Buffer> {
  const pieces: (ReadEntry | Buffer)[] = [];
  const failures: Error[] = [];
  const parser = new Parser({ strict: true });
  parser.on('entry', (entry: ReadEntry) => {
    pieces.push(entry);
    entry.on('data', (chunk) => pieces.push(chunk));
  });
  parser.on('error', (error: Error) => failures.push(error));
  for await (const chunk of chunks) {
    parser.write(chunk);
    yield* pieces.splice(0);
  }
  parser.end();
  if (failures.length > 0) throw failures[0];
}

export async function* tarMembers(archive: Chunks): AsyncGenerator<Member> {
  const pieces = tarPieces(archive);
  let piece = await pieces.next();
  async function* chunks(): Chunks {
    while (Buffer.isBuffer((piece = await pieces.next()).value)) yield piece.value;
  }
  while (!piece.done) {
    const entry = piece.value;
    if (!Buffer.isBuffer(entry) && entry.type === 'File') yield { name: entry.path, chunks: chunks() };
    if (piece.value === entry) piece = await pieces.next();
  }
}
