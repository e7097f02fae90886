import type { Features } from '../../../shared/features.ts';
import type { Authentication, Digest } from '../../../shared/mail.ts';
import { FeatureWriter, type Fact, type Origin } from './feature-writer.ts';
import { headerInBrief } from './header-in-brief.ts';
import { extendHash, hashOf, scramble } from './hashing.ts';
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

/** The origin of each entry in the features, while a message is being traced. */
let origins: Origin[] | null = null;

function attribute(origin: Origin): void {
  while (origins && origins.length < writer.size) origins.push(origin);
}

function attributeToText(start: number, end: number): void {
  attribute({ start: textScanner.offsets[start], end: textScanner.offsets[end - 1] + 1 });
}

function pairHash(first: number, second: number): number {
  return extendHash(scramble(first), second);
}

function addWords(): void {
  const { wordCount, wordHashes, wordStarts, wordEnds } = textScanner;
  for (let word = 0; word < wordCount; word++) {
    writer.add(wordHashes[word]);
    if (origins) attributeToText(wordStarts[word], wordEnds[word]);
  }
}

function addPairs(): void {
  const { wordCount, wordHashes, wordStarts, wordEnds } = textScanner;
  for (let word = 1; word < wordCount; word++) {
    writer.add(pairHash(wordHashes[word - 1], wordHashes[word]));
    if (origins) attributeToText(wordStarts[word - 1], wordEnds[word]);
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
    if (origins) attributeToText(start, end);
  }
}

/** The words and word pairs of a value. Its role keeps them apart from the same words elsewhere. */
function addFact(role: string, value: string, kind: Fact['kind'], text: string): void {
  const seed = hashOf(role);
  const { wordHashes } = factScanner;
  factScanner.scan(value, false);
  writer.add(seed);
  for (let word = 0; word < factScanner.wordCount; word++) {
    writer.add(extendHash(seed, wordHashes[word]));
    if (word > 0) writer.add(extendHash(seed, pairHash(wordHashes[word - 1], wordHashes[word])));
  }
  if (origins) attribute({ kind, text });
}

/** A fact that is one feature as a whole. */
function addFlag(flag: string, kind: Fact['kind'], text = flag): void {
  writer.add(hashOf(flag));
  if (origins) attribute({ kind, text });
}

function formOf(identifier: string): string {
  return identifier
    .slice(0, FACT_CHARACTERS)
    .replace(/[a-z0-9]+/gi, (run) => `${/\D/.test(run) ? 'a' : '0'}${run.length}`);
}

function addHeader(name: string, value: string): void {
  const text = origins ? headerInBrief(name, value) : '';
  if (!IDENTIFIER_HEADERS.has(name)) {
    addFact(name, name === 'received' ? value.replace(/\sid\s+\S+/, '') : value, 'header', text);
    return;
  }
  const [identifier, host = ''] = value.split(/[@>]/, 2);
  addFlag(`${name} ${formOf(identifier)}`, 'header', text);
  addFact(name, host, 'header', text);
}

function addSender({ fromAddress, fromName }: Digest, authentication: Authentication): void {
  if (fromAddress) {
    const domain = fromAddress.slice(fromAddress.lastIndexOf('@') + 1);
    addFact('address', fromAddress, 'sender', fromAddress);
    addFlag(`from ${fromAddress} ${authentication}`, 'sender', fromAddress);
    addFlag(`domain ${domain} ${authentication}`, 'sender', fromAddress);
  }
  if (fromName) addFact('name', fromName, 'sender', fromName);
  if (authentication !== 'none') addFlag(authentication, 'authentication');
}

function addLink(link: string): void {
  const address = link.slice(0, MAX_LINK_CHARACTERS);
  const host = origins ? (URL.parse(link)?.hostname ?? '') : '';
  addFact('link', address, 'link', host || address);
}

function addStructure({ structure, attachments }: Digest): void {
  addFlag(`words:about ${2 ** Math.round(Math.log2(textScanner.wordCount + 1))}`, 'structure');
  for (const fact of structure.slice(0, MAX_STRUCTURE)) addFlag(fact, 'structure');
  for (const { name, type } of attachments.slice(0, MAX_STRUCTURE)) {
    addFact('attachment', `${type} ${name}`, 'attachment', name || type);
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

/** The same features, with the origin of each at the same place. */
export function trace(
  digest: Digest,
  authentication: Authentication,
): { features: Features; origins: Origin[] } {
  const traced: Origin[] = [];
  origins = traced;
  try {
    return { features: tokenise(digest, authentication), origins: traced };
  } finally {
    origins = null;
  }
}
