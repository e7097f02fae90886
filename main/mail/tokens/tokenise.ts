import { SECTION_COUNT, type Features } from '../../../shared/features.ts';
import type { Authentication, Digest } from '../../../shared/mail.ts';
import { FeatureWriter } from './feature-writer.ts';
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
let isTracing = false;

function noteText(start: number, end: number): void {
  origins.noteText(writer.size, textScanner.offsets[start], textScanner.offsets[end - 1] + 1);
}

function noteFact(kind: Fact['kind'], role: string, value: string): void {
  if (isTracing) origins.noteFact(writer.size, kind, role, value);
}

function pairHash(first: number, second: number): number {
  return extendHash(scramble(first), second);
}

function addWords(): void {
  const { wordCount, wordHashes, wordStarts, wordEnds } = textScanner;
  for (let word = 0; word < wordCount; word++) {
    writer.add(wordHashes[word]);
    if (isTracing) noteText(wordStarts[word], wordEnds[word]);
  }
}

function addPairs(): void {
  const { wordCount, wordHashes, wordStarts, wordEnds } = textScanner;
  for (let word = 1; word < wordCount; word++) {
    writer.add(pairHash(wordHashes[word - 1], wordHashes[word]));
    if (isTracing) noteText(wordStarts[word - 1], wordEnds[word]);
  }
}

/** Overlapping runs of characters, which see through odd spellings. A Chinese character counts double. */
function addFragments(): void {
  const { characters } = textScanner;
  const length = Math.min(textScanner.length, FRAGMENT_CHARACTERS);
  for (let start = 0; start + FRAGMENT_WIDTH <= length; start++) {
    let hash = 0;
    let end = start;
    for (let width = 0; width < FRAGMENT_WIDTH; end++) {
      hash = extendHash(hash, characters[end]);
      width += characters[end] < FIRST_WIDE_CHARACTER ? 1 : 2;
    }
    writer.add(hash);
    if (isTracing) noteText(start, end);
  }
}

/** The words and word pairs of a value. Its role keeps them apart from the same words elsewhere. */
function addValue(role: string, value: string): void {
  const seed = hashOf(role);
  const { wordHashes } = factScanner;
  factScanner.scan(value, false);
  writer.add(seed);
  for (let word = 0; word < factScanner.wordCount; word++) {
    writer.add(extendHash(seed, wordHashes[word]));
    if (word > 0) writer.add(extendHash(seed, pairHash(wordHashes[word - 1], wordHashes[word])));
  }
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

/** A message's hashed features, in the order of `SECTION`. */
export function tokenise(digest: Digest, authentication: Authentication): Features {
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
  return writer.finish();
}

export interface Trace {
  features: Features;
  origins: Origins;
}

/** The same features with their origins, which hold only until the next message is traced. */
export function trace(digest: Digest, authentication: Authentication): Trace {
  origins.reset(SECTION_COUNT);
  isTracing = true;
  try {
    return { features: tokenise(digest, authentication), origins };
  } finally {
    isTracing = false;
  }
}
