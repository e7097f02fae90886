import { isView } from '../../imap/folder-roles.ts';
import type { Pass } from '../context.ts';
import { DAY, MINUTE } from '../time.ts';
import type { Downloaded } from './download.ts';
import { recordFolders } from './folders.ts';
import type { Scan } from './scan.ts';

/** Mail dated this long before the last that was seen has not been delivered since. */
const TOO_OLD_TO_BE_NEW = 14 * DAY;

/** What has happened in the folders that are not followed. */
export interface Survey {
  /** Messages that left them, and how many of those may have come and gone unseen. */
  departures: number;
  passedThrough: number;
  /** Messages that came to them, Sent and Drafts aside, and are still there. */
  gains: number;
  /** The server gives no UIDNEXT, so mail can come and go without leaving a gap. */
  seesNoGaps: boolean;
  /** Saves the counts, once the arrivals that they explain are stored. */
  commit: () => void;
}

export async function surveyFolders({ store, account, server }: Pass): Promise<Survey> {
  const listed = await server.listFolders(true);
  recordFolders(store, account.id, listed);
  const statuses = new Map(listed.map((folder) => [folder.path, folder]));
  // Gmail's All Mail loses every message that goes to Junk, which says nothing about the next arrival.
  const views = new Set(listed.filter(isView).map(({ path }) => path));
  const updates: (() => void)[] = [];
  let [departures, passedThrough, gains] = [0, 0, 0];

  for (const folder of store.folders.of(account.id)) {
    const { status, count } = statuses.get(folder.path) ?? {};
    if (folder.role === 'inbox' || folder.role === 'junk') continue;
    const isTelling = folder.role !== 'drafts' && folder.role !== 'sent' && !views.has(folder.path);
    if (!status) {
      if (count === undefined || count === folder.statusCount) continue;
      updates.push(() => store.folders.update(folder.id, { statusCount: count }));
      if (isTelling) departures += Math.max(0, folder.statusCount - count);
      continue;
    }
    const counts = {
      statusValidity: status.uidValidity,
      statusUidNext: status.uidNext,
      statusCount: status.count,
    };
    if (status.uidValidity !== folder.statusValidity) {
      // A folder that appears later may have been made for the very message that is being looked for.
      const searchedBelow = account.lastSyncAt === 0 ? status.uidNext : 0;
      updates.push(() => store.folders.update(folder.id, { ...counts, searchedBelow, sampledBelow: 0 }));
    } else if (status.uidNext !== folder.statusUidNext || status.count !== folder.statusCount) {
      updates.push(() => store.folders.update(folder.id, counts));
      if (!isTelling) continue;
      const arrived = status.uidNext - folder.statusUidNext;
      const left = Math.max(0, folder.statusCount + arrived - status.count);
      departures += left;
      passedThrough += Math.min(arrived, left);
      gains += Math.max(0, status.count - folder.statusCount);
    }
  }
  return {
    departures,
    passedThrough,
    gains,
    seesNoGaps: listed.every(({ status }) => !status),
    commit: () => store.transaction(() => updates.forEach((update) => update())),
  };
}

/**
 * Tells mail that the person moved into the Inbox from mail that was delivered, for messages not seen before,
 * taken in UID order. A move keeps the message's date and leaves a gap elsewhere. In doubt it says moved,
 * since that only leaves the message in place.
 */
export function movedInTest(
  { store, account }: Pass,
  inbox: Scan,
  junk: Scan | undefined,
  survey: Survey,
): (mail: Downloaded) => boolean {
  const { lastSyncAt } = account;
  const gaps = survey.passedThrough + (junk?.passedThrough ?? 0);
  const anyLeft = survey.departures + gaps > 0;
  // Where the Inbox has more gaps than other folders have gained, the server skips numbers, and gaps prove nothing.
  const skipsNumbers = inbox.passedThrough > survey.gains;
  const wentElsewhere = survey.gains - inbox.passedThrough - store.messages.missing(account.id).length;
  // Mail that has left Junk unseen, and is nowhere else, may be any of the arrivals.
  const mayHoldRescue = (junk?.passedThrough ?? 0) > Math.max(0, wentElsewhere);
  const allInDoubt =
    !skipsNumbers && (mayHoldRescue || gaps - Math.max(0, wentElsewhere) >= inbox.arrivals.length);
  // This computer's clock may be far ahead of the server's.
  const lastSeen = Math.min(lastSyncAt, store.messages.newestIn(inbox.folder.id));
  let latestDate = 0;
  return ({ receivedAt }) => {
    const outOfOrder = receivedAt < lastSyncAt || receivedAt < latestDate - MINUTE;
    // Where the date is the only sign, it must be off by more than clocks and slow deliveries explain.
    const isDatedEarlier = survey.seesNoGaps && receivedAt < Math.max(lastSyncAt, latestDate) - MINUTE;
    latestDate = Math.max(latestDate, receivedAt);
    return (
      allInDoubt || isDatedEarlier || (anyLeft && outOfOrder) || receivedAt < lastSeen - TOO_OLD_TO_BE_NEW
    );
  };
}
