import { Flag, HANDLED, OWN_KEYWORDS } from '../../../shared/flags.ts';
import type { Label, LabelSource } from '../../../shared/mail.ts';
import type { Observation } from '../../../shared/observations.ts';
import { DAY } from '../time.ts';

/** What one observation says that a message is. */
export interface Claim {
  label: Label;
  source: LabelSource;
  observation: Observation;
}

/** What an account's observations are read against. */
export interface Surroundings {
  meaningOf(folderId: number): Label | null;
  /** The folder for unsure mail, where a move out is the answer to Mailsift's question. */
  unsureFolderId?: number;
  /** Whether the server keeps Mailsift's keywords; null until one has been written. */
  keepsKeywords: boolean | null;
}

/** A move or keyword that is reversed this soon was a slip, and both steps teach nothing. */
const SLIP_TIME = DAY;

/** What a message's earlier observations leave to be known for the next. */
interface Trail {
  /** Mailsift's own keyword at the last move. Only one that is new since then explains a move. */
  ownKeyword: number;
  junkedByMailsift: boolean;
  /** It left Junk for a folder that says nothing, so its next move still counts as one out of Junk. */
  strayedFromJunk: boolean;
}

type Reading = [Label, LabelSource] | null;

/** An unread message that is put in Junk may have met a filter, or a Mailsift that could leave no keyword. */
function readJunking({ flags, flagsBefore, verdict }: Observation, { keepsKeywords }: Surroundings): Reading {
  // A filter that leaves its keyword may also mark the message read.
  if ((flags & Flag.junk ? flagsBefore : flags) & Flag.seen) return ['spam', 'client'];
  if (verdict === 'spam' && !keepsKeywords) return null;
  const mayBeAutomatic = flags & Flag.junk || keepsKeywords === false;
  return ['spam', mayBeAutomatic ? 'kept' : 'client'];
}

function readMove(seen: Observation, trail: Trail, around: Surroundings): Reading {
  const { folderId, fromId, label, flags } = seen;
  if (folderId === null || fromId === null) return label && [label, 'client'];
  const [to, wasJunk] = [
    around.meaningOf(folderId),
    trail.strayedFromJunk || around.meaningOf(fromId) === 'spam',
  ];
  const newKeyword = flags & OWN_KEYWORDS & ~trail.ownKeyword;
  const byMailsift =
    newKeyword & (to === 'spam' ? Flag.junked | Flag.markedSpam : Flag.placed | Flag.markedGood);
  trail.ownKeyword = flags & OWN_KEYWORDS;
  trail.strayedFromJunk = wasJunk && to === null;
  if (fromId === around.unsureFolderId && to && !byMailsift) return [to, 'client'];
  if (to === 'spam' && !wasJunk) {
    const reading = byMailsift ? null : readJunking(seen, around);
    trail.junkedByMailsift = reading === null;
    return reading;
  }
  return to === 'good' && wasJunk && !byMailsift ? ['good', 'client'] : null;
}

/** Filters write junk keywords on mail that nobody has opened, and Thunderbird's on all that it passes. */
function readKeyword({ label, flagsBefore, folderId }: Observation, around: Surroundings): Reading {
  const inJunk = folderId !== null && around.meaningOf(folderId) === 'spam';
  if (label === 'good') return inJunk || flagsBefore & Flag.junk ? ['good', 'client'] : null;
  return flagsBefore & Flag.seen && !inJunk ? ['spam', 'client'] : null;
}

function readPlace(seen: Observation, trail: Trail, around: Surroundings): Reading {
  const { kind, folderId, flags, verdict } = seen;
  const label = folderId === null ? seen.label : around.meaningOf(folderId);
  // What a Mailsift put in Junk would only echo its own verdict.
  if (label === 'spam' && (trail.junkedByMailsift || flags & Flag.junked)) return null;
  // An answer to what looks like spam may be a rescue, or "remove me".
  if (kind === 'kept' && flags & Flag.answered && (label === 'spam' || verdict === 'spam')) return null;
  // Nobody has looked at it, so it counts only as the provider's word, where the model does not dispute that.
  const isUnopened = kind === 'kept' && verdict !== null && !(flags & HANDLED);
  if (isUnopened && (label === 'good' || verdict === 'good')) return null;
  // An impostor's mail lies in the Inbox, and is read and answered, because the trick works.
  if (label === 'good' && seen.warned) return null;
  return label && [label, kind === 'found' ? 'folder' : 'kept'];
}

function read(seen: Observation, trail: Trail, around: Surroundings): Reading {
  switch (seen.kind) {
    case 'found':
    case 'kept':
      return readPlace(seen, trail, around);
    case 'moved':
      return readMove(seen, trail, around);
    case 'keyword':
      return readKeyword(seen, around);
    case 'placed':
      trail.ownKeyword = seen.flags & OWN_KEYWORDS;
      trail.junkedByMailsift =
        (seen.folderId === null ? seen.label : around.meaningOf(seen.folderId)) === 'spam';
      trail.strayedFromJunk = false;
      return null;
    case 'marked':
    case 'marked-elsewhere':
      return seen.label && [seen.label, 'correction'];
    case 'imported':
      return seen.label && [seen.label, 'import'];
    case 'unmarked-elsewhere':
      return null;
  }
}

/** Leaves out what another client did and soon took back. One step may show as a keyword and as a move. */
function withoutSlips(claims: Claim[]): Claim[] {
  const steps: Claim[][] = [];
  for (const claim of claims.filter(({ source }) => source === 'client')) {
    if (steps.at(-1)?.[0].label === claim.label) steps.at(-1)?.push(claim);
    else steps.push([claim]);
  }
  const slips = new Set<Claim>();
  for (let at = 1; at < steps.length; at++) {
    const [made, reversed] = [steps[at - 1][0].observation.at, steps[at][0].observation.at];
    if (reversed - made >= SLIP_TIME) continue;
    const soonAfter = steps[at].filter(({ observation }) => observation.at - reversed < SLIP_TIME);
    for (const claim of [...steps[at++ - 1], ...soonAfter]) slips.add(claim);
  }
  return claims.filter((claim) => !slips.has(claim));
}

/** Whether a move soon takes a message back to the folder that it was moved from. */
const retraces = (move: Observation, { source, observation: made }: Claim): boolean =>
  source === 'client' &&
  made.kind === 'moved' &&
  move.kind === 'moved' &&
  move.folderId !== null &&
  move.folderId === made.fromId &&
  move.fromId === made.folderId &&
  move.at - made.at < SLIP_TIME;

/** A mark that came in an export was made in no folder here. */
const isMarkFromElsewhere = ({ kind, folderId }: Observation): boolean =>
  kind === 'marked-elsewhere' || (kind === 'marked' && folderId === null);

/** What a message's observations, oldest first, say that it is. */
export function claimsOf(observations: Observation[], around: Surroundings): Claim[] {
  const trail: Trail = { ownKeyword: 0, junkedByMailsift: false, strayedFromJunk: false };
  const saysNothing = ({ folderId }: Observation) => around.meaningOf(folderId ?? 0) === null;
  let claims: Claim[] = [];
  for (const observation of observations) {
    const reading = read(observation, trail, around);
    if (reading) claims.push({ label: reading[0], source: reading[1], observation });
    else if (
      claims.length > 0 &&
      retraces(observation, claims[claims.length - 1]) &&
      saysNothing(observation)
    ) {
      // A folder such as Later makes no claim of its own to set against the slip.
      claims.pop();
      trail.strayedFromJunk = false;
    }
    if (observation.kind === 'unmarked-elsewhere')
      claims = claims.filter((claim) => !isMarkFromElsewhere(claim.observation));
  }
  return claims.length > 1 ? withoutSlips(claims) : claims;
}
