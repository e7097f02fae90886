import { Flag } from '../../../shared/flags.ts';
import { DAY, MINUTE } from '../time.ts';

/** Mail dated this long before the last that was seen has not been delivered since. */
const TOO_OLD_TO_BE_NEW = 14 * DAY;

/** What a scan of a followed folder has shown. */
interface Numbering {
  folder: { storedBelow: number };
  arrivals: number[];
  /** UIDs given out since the last scan whose messages have left again unseen. */
  passedThrough: number;
  endsInGap: boolean;
}

/** What has happened in the folders that are not followed, Sent and Drafts aside. */
export interface Traffic {
  /** Messages that left them, and how many of those may have come and gone unseen. */
  departures: number;
  passedThrough: number;
  /** Messages that came to them and are still there, and those of them that are in Trash. */
  gains: number;
  binned: number;
  /** The server gives no UIDNEXT, so mail can come and go without leaving a gap. */
  seesNoGaps: boolean;
}

interface LastSync {
  at: number;
  /** The server's own date of the newest mail that the Inbox had, since this computer's clock may be ahead. */
  newestDate: number;
  /** Known messages that have left their places since. */
  departures: number;
}

/** Some servers number all folders' mail from one counter, so that each has gaps which prove nothing. */
function sharesNumbers(inbox: Numbering, junk: Numbering | undefined, { gains }: Traffic): boolean {
  if (inbox.passedThrough <= gains) return false;
  if (!junk?.passedThrough) return true;
  const comesAfter = (one: Numbering, other: Numbering) =>
    one.arrivals.every((uid) => uid >= other.folder.storedBelow);
  const inJunk = new Set(junk.arrivals);
  return (
    !junk.endsInGap &&
    comesAfter(inbox, junk) &&
    comesAfter(junk, inbox) &&
    !inbox.arrivals.some((uid) => inJunk.has(uid))
  );
}

/**
 * Tells mail that the person moved into the Inbox from mail that was delivered, for messages not seen before,
 * taken in UID order. A move keeps the message's date and leaves a gap elsewhere. In doubt it says moved,
 * since that only leaves the message in place.
 */
export function movedInTest(
  inbox: Numbering,
  junk: Numbering | undefined,
  traffic: Traffic,
  last: LastSync,
): (mail: { receivedAt: number }) => boolean {
  const junkGaps = junk?.passedThrough ?? 0;
  const anyLeft = traffic.departures + traffic.passedThrough + junkGaps > 0;
  const binnedFromJunk = traffic.binned - inbox.passedThrough - last.departures - traffic.departures;
  // Mail that has left Junk unseen, and is not in Trash, may be any of the arrivals.
  const mayHoldRescue = junkGaps > Math.max(0, binnedFromJunk);
  const allInDoubt =
    !sharesNumbers(inbox, junk, traffic) && (mayHoldRescue || traffic.passedThrough >= inbox.arrivals.length);
  const lastSeen = Math.min(last.at, last.newestDate);
  let latestDate = 0;
  return ({ receivedAt }) => {
    const outOfOrder = receivedAt < last.at || receivedAt < latestDate - MINUTE;
    // Where the date is the only sign, it must be off by more than clocks and slow deliveries explain.
    const since = last.at - receivedAt < DAY ? last.at : lastSeen;
    const isDatedEarlier = traffic.seesNoGaps && receivedAt < Math.max(since, latestDate) - MINUTE;
    latestDate = Math.max(latestDate, receivedAt);
    return (
      allInDoubt || isDatedEarlier || (anyLeft && outOfOrder) || receivedAt < lastSeen - TOO_OLD_TO_BE_NEW
    );
  };
}

/**
 * Tells mail that a client moved to Junk from mail that was delivered there, for messages not seen before. It takes
 * both signs, since some providers write the keyword too, and deleted mail also leaves a gap in the Inbox.
 */
export function junkedByClientTest(inbox: Numbering): (mail: { flags: number }) => boolean {
  return ({ flags }) => inbox.passedThrough > 0 && (flags & Flag.junk) !== 0;
}
