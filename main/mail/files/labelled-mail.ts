import { realpath, stat } from 'node:fs/promises';
import { basename, dirname, relative, resolve, sep } from 'node:path';
import { whyFileFailed } from '../../../shared/file-failure.ts';
import type { Label } from '../../../shared/mail.ts';
import { Problem } from '../../../shared/problem.ts';
import type { SkipReason, TrainingPath } from '../../../shared/training.ts';
import { canonicalPrefix } from '../canonical.ts';
import { fingerprintOf, fingerprintOfPrefix } from '../fingerprint.ts';
import { firstValue, type Header, splitHeaderBlock } from '../header-block.ts';
import { forwardedIn } from './forwarded.ts';
import { MAIL_HEADER } from './mbox.ts';
import { type FaultyFile, type FoundMessage, isBookkeeping, messagesInFile } from './messages.ts';
import { type NameReader, type Place, placeReader, showsMailbox, stateOf } from './places.ts';
import { spamLast } from './spam-last.ts';
import { filesUnder } from './tree.ts';

export interface LabelledMessage {
  path: string;
  label: Label;
  source: Buffer;
  fingerprint: string;
}

export interface Skipped {
  path: string;
  reason: SkipReason;
}

interface Root extends TrainingPath {
  real: string;
  isWithinAnother: boolean;
  /** Paths side by side with one label, as a shell makes of `profile/*`, stand for the folder that holds them. */
  isOneOfSeveral: boolean;
}

type Places = ReturnType<typeof placeReader>;
type Written = Map<string, 'sent' | 'drafts'>;

const ARCHIVE = /\.(?:zip|tar|tgz|tar\.gz)$/i;

const messageIdIn = (headers: Header[]): string => firstValue(headers, 'message-id').trim();
const isLabel = (word: string | undefined): word is Label => word === 'spam' || word === 'good';

/** A mistyped path is reported before a long read begins. */
async function rootsOf(paths: TrainingPath[]): Promise<Root[]> {
  const roots = new Map<string, TrainingPath & { real: string }>();
  for (const { path, label } of paths) {
    const kind = await stat(path).catch((error: unknown) => {
      throw new Problem('bad-file/unreadable', { path, why: whyFileFailed(error) }, { cause: error });
    });
    if (!kind.isDirectory() && !kind.isFile()) throw new Problem('bad-file/not-a-file', { path });
    const real = await realpath(path);
    const earlier = roots.get(real)?.label ?? null;
    if (earlier && label && earlier !== label) throw new Problem('bad-input/both-labels', { path });
    roots.set(real, { path, real, label: label ?? earlier });
  }
  const isWithinRoot = (real: string): boolean =>
    dirname(real) !== real && (roots.has(dirname(real)) || isWithinRoot(dirname(real)));
  const sideOf = ({ path, label }: TrainingPath) => `${label} ${dirname(resolve(path))}`;
  const sides = Map.groupBy(roots.values(), sideOf);
  return [...roots.values()]
    .map((root) => {
      const isWithinAnother = isWithinRoot(root.real);
      return {
        ...root,
        isWithinAnother,
        isOneOfSeveral: !isWithinAnother && sides.get(sideOf(root))!.length > 1,
      };
    })
    .filter(({ path, isOneOfSeveral }) => !(isOneOfSeveral && isBookkeeping(path)));
}

/** Gives the part of a path whose names count: what lies below the root, and its own name unless a label is for it alone. */
function namesBelow({ path, label, isOneOfSeveral }: Root): (found: string) => string {
  const root = resolve(path);
  const named = /^(?:cur|new)$/i.test(basename(root)) ? dirname(root) : root;
  const top = label ? (isOneOfSeveral ? dirname(root) : root) : dirname(named);
  return (found) => relative(top, found).replaceAll(sep, '/');
}

async function isMailbox(root: Root): Promise<boolean> {
  const below = namesBelow(root);
  for await (const file of filesUnder(root.path)) {
    if (typeof file !== 'string') continue;
    for await (const { path } of messagesInFile(file)) if (showsMailbox(below(path))) return true;
  }
  return false;
}

/** What the person wrote, by Message-ID: the copies in other folders differ in the marks of their mail program. */
async function writtenUnder(roots: Root[], places: Places): Promise<Written> {
  const written: Written = new Map();
  for (const root of roots) {
    const below = namesBelow(root);
    const placeOf = (path: string, isInMbox: boolean) => {
      const place = places.ofPath(below(path), isInMbox);
      return place === 'sent' || place === 'drafts' ? place : undefined;
    };
    for await (const file of filesUnder(root.path)) {
      if (typeof file !== 'string' || !(ARCHIVE.test(file) || placeOf(file, true))) continue;
      for await (const found of messagesInFile(file)) {
        if ('fault' in found) continue;
        const place = placeOf(found.path, found.isInMbox);
        const id = place && messageIdIn(splitHeaderBlock(canonicalPrefix(found.source)).headers);
        if (id) written.set(id, place);
      }
    }
  }
  return written;
}

function labeller(root: Root, places: Places, written: () => Promise<Written>) {
  const below = namesBelow(root);
  let wholeMailbox: Promise<boolean> | undefined;
  let last: { path: string; folder: Place | undefined; gathersAll: boolean } | undefined;

  async function placeOf(message: FoundMessage, headers: Header[]): Promise<Place | 'kept' | undefined> {
    const { path, isInMbox } = message;
    if (last?.path !== path)
      last = {
        path,
        folder: places.ofPath(below(path), isInMbox),
        gathersAll: places.gathersAll(below(path)),
      };
    const gmail = places.ofGmail(headers);
    if (!gmail && !last.folder && last.gathersAll) return (await written()).get(messageIdIn(headers));
    // Takeout's one file is named "All mail Including Spam and Trash".
    if (!gmail || last.folder === 'spam') return last.folder;
    return isLabel(gmail) && root.label && root.isWithinAnother && path === root.path ? root.label : gmail;
  }

  return async (message: FoundMessage, headers: Header[]): Promise<Label | SkipReason> => {
    const place = stateOf(message, headers) ?? (await placeOf(message, headers));
    if (place === 'kept') return root.label ?? 'good';
    if (place === 'unclear' && root.label === 'spam') return 'spam';
    return place ?? root.label ?? ((await (wholeMailbox ??= isMailbox(root))) ? 'good' : 'unlabelled');
  };
}

async function* inFile(
  file: string | FaultyFile,
  labelOf: ReturnType<typeof labeller>,
): AsyncGenerator<LabelledMessage | Skipped> {
  for await (const found of typeof file === 'string' ? messagesInFile(file) : [file]) {
    const { path } = found;
    if ('fault' in found) {
      yield { path, reason: found.fault };
      continue;
    }
    const start = canonicalPrefix(found.source);
    const { headers } = splitHeaderBlock(start);
    const isMail = headers.some(([name]) => MAIL_HEADER.test(`${name}:`));
    const label = isMail ? await labelOf(found, headers) : start.trim() ? 'not-mail' : 'empty';
    if (!isLabel(label)) {
      yield { path, reason: label };
      continue;
    }
    const forwarded = label === 'spam' ? await forwardedIn(found, headers, start) : [];
    for (const source of forwarded) yield { path, label, source, fingerprint: fingerprintOf(source) };
    if (forwarded.length === 0)
      yield { path, label, source: found.source, fingerprint: fingerprintOfPrefix(start) };
  }
}

/**
 * Every message under the given paths with its label, and all that teaches nothing with the reason. What
 * the source says beats the label of a whole tree, and a path that is named within the tree beats both.
 */
export function labelledMail(
  paths: TrainingPath[],
  meaningOf: NameReader,
): AsyncGenerator<LabelledMessage | Skipped> {
  async function* files() {
    const roots = await rootsOf(paths);
    const reals = new Set(roots.map(({ real }) => real));
    const places = placeReader(meaningOf);
    let written: Promise<Written> | undefined;
    for (const root of roots) {
      const labelOf = labeller(root, places, () => (written ??= writtenUnder(roots, places)));
      for await (const file of filesUnder(root.path, reals)) yield () => inFile(file, labelOf);
    }
  }
  // Of a message's two copies the first is learnt, and it is safer that it be the good one.
  return spamLast(files());
}
