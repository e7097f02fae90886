import { setTimeout as sleep } from 'node:timers/promises';
import { Flag, JUNK_KEYWORDS, KEYWORDS, MARKS, OWN_KEYWORDS } from '../../../shared/flags.ts';
import type { Pass } from '../context.ts';
import { deriveFolders } from '../learner/folder-meanings.ts';
import { meaningOfRole } from '../policy/folders.ts';
import type { Verified } from './verify.ts';

const CLAIM_CHECKS = 8;
const CLAIM_PAUSE_MS = 250;

/** The keywords that a message should have: a mark's, or else the one that tells others whose move this is. */
function keywordsFor({ flags, wantedKeyword }: Verified, stamp: number): number {
  const wanted = wantedKeyword ?? flags & KEYWORDS;
  return stamp && !(wanted & MARKS) ? (wanted & JUNK_KEYWORDS) | stamp : wanted;
}

function noteWhetherKept({ store, account }: Pass, keeps: boolean): void {
  if (store.accounts.get(account.id).keepsKeywords === Number(keeps)) return;
  store.accounts.update(account.id, { keepsKeywords: keeps });
  const junk = store.folders.withRole(account.id, 'junk');
  if (junk) deriveFolders(store, account.address, [junk.id]);
}

/** Writes keywords before a move to `targetId`, so that the copies carry them. Null where nothing moves. */
export async function writeKeywords(
  pass: Pass,
  messages: Verified[],
  targetId: number | null,
): Promise<void> {
  const { store, server } = pass;
  const toJunk = targetId !== null && meaningOfRole(store.folders.get(targetId)) === 'spam';
  const stamp = targetId === null ? 0 : toJunk ? Flag.junked : Flag.placed;
  const changes = messages.map((message) => {
    const wanted = keywordsFor(message, stamp);
    // Both junk keywords together are read as neither, so a mark clears the other one unseen.
    const present = message.flags | (message.wantedKeyword === null ? 0 : JUNK_KEYWORDS);
    return { message, add: wanted & ~message.flags, remove: present & KEYWORDS & ~wanted };
  });
  for (const group of Map.groupBy(changes, ({ add, remove }) => `${add} ${remove}`).values()) {
    const [{ add, remove }] = group;
    const written =
      add | remove
        ? await server.setKeywords(
            group.map(({ message }) => message.uid),
            add,
            remove,
          )
        : 0;
    store.transaction(() => {
      if (add & OWN_KEYWORDS) noteWhetherKept(pass, (written & add & OWN_KEYWORDS) !== 0);
      for (const { message } of group) {
        const { flags, wantedKeyword } = store.messages.get(message.id);
        store.messages.update(message.id, {
          flags: (flags & ~(remove & written)) | (add & written),
          wantedKeyword: wantedKeyword === message.wantedKeyword ? null : wantedKeyword,
        });
      }
    });
  }
}

/**
 * Without MOVE, two Mailsifts that sort one message would each copy it. So each claims it by a keyword of its
 * own and then looks for another's. Where both see the other, the later name gives way. Gives the UIDs won.
 */
export async function claim({ store, server, account }: Pass, uids: number[]): Promise<Set<number>> {
  const name = `${store.examples.state().computer}${account.id}`;
  const won = new Set(uids);
  if (uids.length === 0 || !(await server.setClaim(uids, name, true))) return won;
  const lost: number[] = [];
  for (let open = uids, check = 1; open.length > 0; check++) {
    if (check > 1) await sleep(CLAIM_PAUSE_MS);
    const claims = await server.claimsOn(open);
    open = open.filter((uid) => {
      const rivals = claims.get(uid)?.filter((other) => other !== name);
      if (rivals?.length === 0) return false;
      if (rivals?.every((other) => other > name) && check < CLAIM_CHECKS) return true;
      lost.push(uid);
      return !won.delete(uid);
    });
    if (lost.length > 0) await server.setClaim(lost.splice(0), name, false);
  }
  return won;
}
