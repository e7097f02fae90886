import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { crc32, deflateRawSync } from 'node:zlib';
import { scratchFolder } from './command-line.ts';

/** The files in this folder are model-written. */
export const fixture = (name) => join(import.meta.dirname, '../fixtures/files', name);
export const fixtureText = (name) => readFileSync(fixture(name), 'latin1');

export const SEPARATOR = 'From 1790@xxx Mon May 04 10:00:00 +0000 2026\n';
export const note = (subject, top = '') => `${top}From: ann@example.org\nSubject: ${subject}\n\nHello\n`;
export const mboxOf = (...messages) => messages.map((message) => `${SEPARATOR}${message}\n`).join('');
export const emlxOf = (message, flags = 1) =>
  `${message.length}  \n${message}<?xml version="1.0"?>\n<plist><dict><key>flags</key>\n<integer>${flags}</integer></dict></plist>\n`;

/** Writes files, by their paths, into a folder that is removed when the test ends. */
export function treeOf(files) {
  const root = scratchFolder();
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, name)), { recursive: true });
    writeFileSync(join(root, name), content as string | Buffer);
  }
  return root;
}

function record(signature, length, fields) {
  const bytes = Buffer.alloc(length);
  bytes.write(signature, 'latin1');
  for (const [at, size, value] of fields) bytes.writeUIntLE(value, at, size);
  return bytes;
}

/** A zip with its names in the bytes that `spell` gives, and no word on their charset. */
export function zipOf(files, spell = (name) => Buffer.from(name)) {
  const [entries, index] = [[], []];
  for (const [path, content] of Object.entries(files)) {
    const [name, data] = [spell(path), Buffer.from(content as string)];
    const packed = deflateRawSync(data);
    const facts = (at) => [
      [at, 2, 8],
      [at + 6, 4, crc32(data)],
      [at + 10, 4, packed.length],
      [at + 14, 4, data.length],
      [at + 18, 2, name.length],
    ];
    index.push(record('PK\x01\x02', 46, [...facts(10), [42, 4, Buffer.concat(entries).length]]), name);
    entries.push(record('PK\x03\x04', 30, facts(8)), name, packed);
  }
  const end = record('PK\x05\x06', 22, [
    [8, 2, index.length / 2],
    [10, 2, index.length / 2],
    [12, 4, Buffer.concat(index).length],
    [16, 4, Buffer.concat(entries).length],
  ]);
  return Buffer.concat([...entries, ...index, end]);
}
