import { SECTION_COUNT, type Features } from '../../../shared/features.ts';
import type { Authentication, Digest } from '../../../shared/mail.ts';
import { FeatureWriter, MAX_FEATURES } from './feature-writer.ts';
import { extendHash, hashOf, scramble } from './hashing.ts';
import { Origins, type Fact } from './origins.ts';
import { Scanner } from './scanner.ts';

/** A long text is read at its start and at its end, where the small print is. */
const OPENING_CHARACTERS = 2200;
const CLOSING_CHARACTERS = 800;
const FRAGMENT_CHARACTERS = 1200;
const FRAGMENT_WIDTH = 4;
const FACT_CHARACTERS = 160;
const MAX_SUBJECT = 300;
const MAX_HEADERS = 40;
const MAX_LINKS = 20;
const MAX_LINK_CHARACTERS = 70;
const MAX_STRUCTURE = 100;
const FIRST_WIDE_CHARACTER = 0x2e80;

const SENDER_HEADERS = new Set(['return-path', 'reply-to', 'sender', 'list-id', 'dkim-signature']);
/** Headers that hold identifiers, often made from the time of sending: only their form is evidence. */
const IDENTIFIER_HEADERS = new Set(['message-id', 'in-reply-to', 'references', 'content-type']);

const writer = new FeatureWriter();
const textScanner = new Scanner(MAX_SUBJECT + OPENING_CHARACTERS + CLOSING_CHARACTERS + 2);
const factScanner = new Scanner(FACT_CHARACTERS);

const origins = new Origins();
const traced = new Int32Array(MAX_FEATURES);
let isTracing = false;

/** Adds features of the text. The one from hash `at` runs from `starts[at]` to before `ends[at]`. */
function addStretches(hashes: Int32Array, count: number, starts: Int32Array, ends: Int32Array): void {
  const first = writer.size;
  writer.addHashes(count, hashes);
  if (!isTracing) return;
  const [{ offsets }, { sources, size }] = [textScanner, writer];
  for (let entry = first; entry < size; entry++) {
    origins.noteText(offsets[starts[sources[entry]]], offsets[ends[sources[entry]] - 1] + 1);
  }
}

function noteFact(kind: Fact['kind'], role: string, value: string): void {
  if (isTracing) origins.noteFact(writer.size, kind, role, value);
}

function pairHash(first: number, second: number): number {
  return extendHash(scramble(first), second);
}

function addWords(): void {
  const { wordCount, wordHashes, wordStarts, wordEnds } = textScanner;
  addStretches(wordHashes, wordCount, wordStarts, wordEnds);
}

function addPairs(): void {
  const [{ wordCount, wordHashes, wordStarts, wordEnds }, { hashes }] = [textScanner, writer];
  for (let word = 1; word < wordCount; word++)
    hashes[word - 1] = pairHash(wordHashes[word - 1], wordHashes[word]);
  addStretches(hashes, wordCount - 1, wordStarts, wordEnds.subarray(1));
}

const fragmentStarts = Int32Array.from({ length: FRAGMENT_CHARACTERS }, (_, start) => start);
const fragmentEnds = new Int32Array(FRAGMENT_CHARACTERS);

/** Overlapping runs of characters, which see through odd spellings. A Chinese character counts double. */
function addFragments(): void {
  const [{ characters }, { hashes }, ends] = [textScanner, writer, fragmentEnds];
  const count = Math.min(textScanner.length, FRAGMENT_CHARACTERS) - FRAGMENT_WIDTH + 1;
  for (let start = 0; start < count; start++) {
    let hash = 0;
    let end = start;
    for (let width = 0; width < FRAGMENT_WIDTH; end++) {
      hash = extendHash(hash, characters[end]);
      width += characters[end] < FIRST_WIDE_CHARACTER ? 1 : 2;
    }
    hashes[start] = hash;
    ends[start] = end;
  }
  addStretches(hashes, count, fragmentStarts, ends);
}

/** The words and word pairs of a value. Its role keeps them apart from the same words elsewhere. */
function addValue(role: string, value: string): void {
  factScanner.scan(value, false);
  const { wordCount, wordHashes } = factScanner;
  const { hashes } = writer;
  const seed = (hashes[0] = hashOf(role));
  let count = 1;
  for (let word = 0; word < wordCount; word++) {
    hashes[count++] = extendHash(seed, wordHashes[word]);
    if (word > 0) hashes[count++] = extendHash(seed, pairHash(wordHashes[word - 1], wordHashes[word]));
  }
  writer.addHashes(count);
}

/** A fact that is one feature as a whole. */
function addFlag(kind: Fact['kind'], flag: string): void {
  writer.add(hashOf(flag));
  noteFact(kind, '', flag);
}

function formOf(identifier: string): string {
  return identifier
    .slice(0, FACT_CHARACTERS)
    .replace(/[a-z0-9]+/gi, (run) => `${/\D/.test(run) ? 'a' : '0'}${run.length}`);
}

function addHeader(name: string, value: string): void {
  if (IDENTIFIER_HEADERS.has(name)) {
    const [identifier, host = ''] = value.split(/[@>]/, 2);
    writer.add(hashOf(`${name} ${formOf(identifier)}`));
    addValue(name, host);
  } else {
    addValue(name, name === 'received' ? value.replace(/\sid\s+\S+/, '') : value);
  }
  noteFact('header', name, value);
}

function addSender({ fromAddress, fromName }: Digest, authentication: Authentication): void {
  if (fromAddress) {
    addValue('address', fromAddress);
    writer.add(hashOf(`from ${fromAddress} ${authentication}`));
    writer.add(hashOf(`domain ${fromAddress.slice(fromAddress.lastIndexOf('@') + 1)} ${authentication}`));
    noteFact('sender', '', fromAddress);
  }
  if (fromName) {
    addValue('name', fromName);
    noteFact('sender', '', fromName);
  }
  if (authentication !== 'none') addFlag('authentication', authentication);
}

function addLink(link: string): void {
  addValue('link', link.slice(0, MAX_LINK_CHARACTERS));
  noteFact('link', '', link);
}

function addStructure({ structure, attachments }: Digest): void {
  addFlag('structure', `words:about ${2 ** Math.round(Math.log2(textScanner.wordCount + 1))}`);
  for (const fact of structure.slice(0, MAX_STRUCTURE)) addFlag('structure', fact);
  for (const { name, type } of attachments.slice(0, MAX_STRUCTURE)) {
    addValue('attachment', `${type} ${name}`);
    noteFact('attachment', '', name || type);
  }
}

/** The subject and text as one. Hidden text is mostly planted, so it is read only when nothing shows. */
export function readableText({ subject, text, hiddenText }: Digest): { text: string; bodyStart: number } {
  const heading = `${subject.slice(0, MAX_SUBJECT)}\n`;
  const body = text || hiddenText;
  const isLong = body.length > OPENING_CHARACTERS + CLOSING_CHARACTERS;
  const read = isLong ? `${body.slice(0, OPENING_CHARACTERS)}\n${body.slice(-CLOSING_CHARACTERS)}` : body;
  return { text: heading + read, bodyStart: heading.length };
}

/** A message's hashed features, in the order of `SECTION`. A caller that does not keep them can lend the room. */
export function tokenise(digest: Digest, authentication: Authentication, room?: Int32Array): Features {
  const { text, bodyStart } = readableText(digest);
  const headers = digest.headers.slice(0, MAX_HEADERS);

  // Punctuation says much in a subject. In the text, the fragments are enough to hold it.
  textScanner.scan(text.slice(0, bodyStart), true);
  addWords();
  addPairs();
  writer.endSection();
  textScanner.scan(text, false);
  addWords();
  writer.endSection();
  addSender(digest, authentication);
  for (const [name, value] of headers) if (SENDER_HEADERS.has(name)) addHeader(name, value);
  writer.endSection();
  for (const [name, value] of headers) if (!SENDER_HEADERS.has(name)) addHeader(name, value);
  writer.endSection();
  addPairs();
  writer.endSection();
  addFragments();
  writer.endSection();
  digest.links.slice(0, MAX_LINKS).forEach(addLink);
  writer.endSection();
  addStructure(digest);
  writer.endSection();
  return writer.finish(room);
}

export interface Trace {
  features: Features;
  origins: Origins;
}

/** The same features with their origins. Both hold only until the next message is traced. */
export function trace(digest: Digest, authentication: Authentication): Trace {
  origins.reset(SECTION_COUNT);
  isTracing = true;
  try {
    return { features: tokenise(digest, authentication, traced), origins };
  } finally {
    isTracing = false;
  }
}
