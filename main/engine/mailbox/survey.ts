import { isView } from '../../imap/folder-roles.ts';
import { isFollowed } from '../../store/folders.ts';
import type { Pass } from '../context.ts';
import type { Traffic } from '../policy/moved-in.ts';
import { recordFolders } from './folders.ts';

export interface Survey extends Traffic {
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
  let [departures, passedThrough, gains, binned] = [0, 0, 0, 0];

  for (const folder of store.folders.of(account.id)) {
    const { status, count } = statuses.get(folder.path) ?? {};
    if (isFollowed(folder)) continue;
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
      const gained = Math.max(0, status.count - folder.statusCount);
      gains += gained;
      if (folder.role === 'trash') binned += gained;
    }
  }
  return {
    departures,
    passedThrough,
    gains,
    binned,
    seesNoGaps: listed.every(({ status }) => !status),
    commit: () => store.transaction(() => updates.forEach((update) => update())),
  };
}
