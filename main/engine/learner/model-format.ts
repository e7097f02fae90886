import { DefaultDeserializer, DefaultSerializer } from 'node:v8';
import { crc32 } from 'node:zlib';
import type { Model } from '../../classifier/model.ts';

/*
 * A saved model is a header and three parts: the objects, in V8's serialisation; the arrays that scoring
 * reads; and the arrays that only training reads, which are most of the bytes.
 */

/** Changes whenever tokens, scales or the model's shape do. The engine then relearns from its examples. */
const FORMAT = 9;
const MAGIC = 0x4d534946;
const PARTS = 3;
/** Magic, format and revision; each part's length and checksum; and the header's own checksum. */
const HEADER_FIELDS = 3 + 2 * PARTS + 1;
const HEADER_BYTES = HEADER_FIELDS * Float64Array.BYTES_PER_ELEMENT;
const [OBJECTS, SCORING, TRAINING] = [0, 1, 2];
/** Every array in a model is one of these, and a multiple of four bytes long. */
const ARRAY_TYPES = [Int32Array, Float32Array, Uint16Array];

/** Fills `target` from a position in the saved bytes. */
export type ByteReader = (target: Uint8Array, position: number) => void;

export interface SavedModel {
  model: Model;
  revision: number;
  /** Reads the training arrays, which are zeros until then. False if they are damaged. */
  readTraining(): boolean;
}

function bytesOf(view: ArrayBufferView): Uint8Array {
  return new Uint8Array(view.buffer, view.byteOffset, view.byteLength);
}

/** The saved form, as pieces to be written in order. They share memory with the model. */
export function encodeModel(model: Model, revision: number): Uint8Array[] {
  const forTraining = new Set<ArrayBufferView>(
    model.pools.flatMap(({ counts, examples }) => [
      counts.inSpam,
      counts.inGood,
      ...examples.map(({ features }) => features),
    ]),
  );
  const parts = Array.from({ length: PARTS }, () => ({ pieces: [] as Uint8Array[], length: 0, checksum: 0 }));
  const append = (part: number, piece: Uint8Array): void => {
    parts[part].pieces.push(piece);
    parts[part].length += piece.length;
    parts[part].checksum = crc32(piece, parts[part].checksum);
  };

  const serialiser = Object.assign(new DefaultSerializer(), {
    _writeHostObject(array: Int32Array): void {
      const part = forTraining.has(array) ? TRAINING : SCORING;
      const type = ARRAY_TYPES.findIndex((arrayType) => array instanceof arrayType);
      for (const field of [type, part, parts[part].length, array.length]) serialiser.writeUint32(field);
      append(part, bytesOf(array));
    },
  });
  serialiser.writeHeader();
  serialiser.writeValue(model);
  append(OBJECTS, serialiser.releaseBuffer());

  const fields = Float64Array.of(
    MAGIC,
    FORMAT,
    revision,
    ...parts.flatMap((part) => [part.length, part.checksum]),
  );
  const header = Float64Array.of(...fields, crc32(bytesOf(fields)));
  return [bytesOf(header), ...parts.flatMap(({ pieces }) => pieces)];
}

/** Null if the bytes are damaged, or were written in another format or by a newer runtime. */
export function decodeModel(read: ByteReader, size: number): SavedModel | null {
  if (size < HEADER_BYTES) return null;
  const header = new Float64Array(HEADER_FIELDS);
  read(bytesOf(header), 0);
  const [magic, format, revision] = header;
  if (magic !== MAGIC || format !== FORMAT || header.at(-1) !== crc32(bytesOf(header.subarray(0, -1))))
    return null;

  let end = HEADER_BYTES;
  const places = Array.from({ length: PARTS }, (_, part) => {
    const [length, checksum] = header.subarray(3 + 2 * part);
    end += length;
    return { start: end - length, length, checksum };
  });
  if (end !== size) return null;
  const parts = places.map(({ length }) => new Uint8Array(length));
  const readPart = (part: number): boolean => {
    read(parts[part], places[part].start);
    return crc32(parts[part]) === places[part].checksum;
  };
  if (!readPart(OBJECTS) || !readPart(SCORING)) return null;

  const deserialiser = Object.assign(new DefaultDeserializer(parts[OBJECTS]), {
    _readHostObject(): ArrayBufferView {
      const ArrayType = ARRAY_TYPES[deserialiser.readUint32()];
      const { buffer } = parts[deserialiser.readUint32()];
      return new ArrayType(buffer, deserialiser.readUint32(), deserialiser.readUint32());
    },
  });
  try {
    deserialiser.readHeader();
    return { model: deserialiser.readValue() as Model, revision, readTraining: () => readPart(TRAINING) };
  } catch {
    return null;
  }
}
