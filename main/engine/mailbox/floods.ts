import { Flag } from '../../../shared/flags.ts';
import { type Flood, FLOOD_FOLDER, type FloodCompanion } from '../../../shared/floods.ts';
import type { Action } from '../../../shared/review.ts';
import { readsLikeSignUp } from '../../mail/sign-ups.ts';
import type { Store } from '../../store/store.ts';
import { FLOOD, floodAmong, isFromKnownSender, isSignUp } from '../policy/floods.ts';
import { clock, MINUTE } from '../time.ts';
import { recordMoves } from './record.ts';

const SPARED = Flag.flagged | Flag.answered | Flag.deleted;
/** What a flood is to hide may come just before it. */
const LEAD_TIME = 60 * MINUTE;

function setAside(store: Store, accountId: number, ids: number[], unasked: boolean): Action {
  const to = store.folders.ensure(accountId, FLOOD_FOLDER);
  return recordMoves(
    store,
    { cause: 'flood', unasked },
    ids.map((id) => ({ message: store.messages.get(id), to })),
  );
}

/** Gives the ids of an account's arrivals since a time that read like sign-ups. */
export type SignUpFinder = (since: number) => number[];

/** Every pass asks, so each message is read once. */
export function signUpFinder({ floods }: Store, accountId: number): SignUpFinder {
  let found: { id: number; firstSeenAt: number }[] = [];
  let read = { since: 0, upToId: 0 };
  return (since) => {
    if (since < read.since) [found, read] = [[], { since, upToId: 0 }];
    for (const { id, firstSeenAt, subject, snippet } of floods.openings(accountId, since, read.upToId)) {
      if (readsLikeSignUp(subject, snippet)) found.push({ id, firstSeenAt });
      read.upToId = Math.max(read.upToId, id);
    }
    [found, read.since] = [found.filter(({ firstSeenAt }) => firstSeenAt >= since), since];
    return found.map(({ id }) => id);
  };
}

/** Notices a flood among the last day's mail. Once it has been set aside, the rest of it follows as it comes. */
export function noticeFlood(
  store: Store,
  accountId: number,
  findSignUps: SignUpFinder,
  mayMove: boolean,
): void {
  const { floods } = store;
  const dayAgo = clock.now() - FLOOD.within;
  const latest = floods.latest(accountId);
  const going = latest && latest.lastAt >= dayAgo ? latest : undefined;
  const since = going?.since ?? dayAgo;
  const candidates = findSignUps(since);
  if (!going && candidates.length < FLOOD.sites) return;
  const arrived = floods
    .arrivals(accountId, since, candidates)
    .filter((mail) => mail.floodId === null && isSignUp(mail));
  const signUps = going
    ? arrived.filter(({ receivedAt }) => receivedAt >= going.since - FLOOD.within)
    : floodAmong(arrived);
  if (signUps.length === 0 || (going?.isSetAside && !mayMove)) return;
  store.transaction(() => {
    const id =
      going?.id ??
      floods.add(
        accountId,
        signUps.reduce((first, mail) => Math.min(first, mail.firstSeenAt), Infinity),
      );
    for (const mail of signUps) floods.join(id, mail.id);
    floods.update(id, { lastAt: clock.now() });
    const joined = new Set(signUps.map((mail) => mail.id));
    const following = going?.isSetAside
      ? floods.waiting(id, SPARED | Flag.seen).filter((other) => joined.has(other))
      : [];
    if (following.length > 0) setAside(store, accountId, following, true);
  });
}

/** The flood that the person has yet to hear of, or to answer. */
export function openFlood({ floods }: Store, accountId: number): Flood | null {
  const latest = floods.latest(accountId);
  return latest && !latest.answered ? floods.summary(latest.id) : null;
}

/** The mail from known senders that came with the latest flood, wherever it lies: alerts first, then the newest. */
export function floodCompanions({ floods }: Store, accountId: number): FloodCompanion[] {
  const latest = floods.latest(accountId);
  if (!latest) return [];
  return floods
    .arrivals(accountId, latest.since - LEAD_TIME)
    .filter(
      (mail) =>
        isFromKnownSender(mail) && mail.floodId === null && mail.firstSeenAt <= latest.lastAt + FLOOD.within,
    )
    .sort(
      (a, b) => Number(b.finding === 'alert') - Number(a.finding === 'alert') || b.receivedAt - a.receivedAt,
    )
    .map(({ id, fromName, fromAddress, subject, folder, receivedAt }) => ({
      id,
      fromName,
      fromAddress,
      subject,
      folder,
      receivedAt,
    }));
}

/** Sets the latest flood aside, which teaches nothing, or leaves it. Null where nothing moves. */
export function answerFlood(store: Store, accountId: number, aside: boolean): Action | null {
  return store.durably(() => {
    const latest = store.floods.latest(accountId);
    if (!latest) return null;
    const ids = aside ? store.floods.waiting(latest.id, SPARED) : [];
    const action = ids.length > 0 ? setAside(store, accountId, ids, false) : null;
    store.floods.update(latest.id, { answered: true, actionId: action?.id });
    return action;
  });
}

/** After an undo: where the action set a flood aside, brings back what has followed it since. */
export function takeBackFlood(store: Store, actionId: number): void {
  const moves = store.floods
    .followers(actionId)
    .map(({ messageId, fromId }) => ({ message: store.messages.get(messageId), to: { id: fromId } }));
  if (moves.length > 0) recordMoves(store, { cause: 'returned', unasked: true }, moves);
}
