import type { Digest } from '../../../../shared/mail.ts';
import { Problem } from '../../../../shared/problem.ts';
import type { MessageBody } from '../../../../shared/review.ts';
import type { Leaving, SenderId, SubscriptionRequests } from '../../../../shared/subscriptions.ts';
import { linksOutOf, waysOutOf } from '../../../mail/ways-out.ts';
import type { Message } from '../../../store/messages.ts';
import type { Store } from '../../../store/store.ts';
import { overlapping } from '../../batches.ts';
import { nameFolder } from '../../mailbox/filing.ts';
import { recordMoves } from '../../mailbox/record.ts';
import { clock } from '../../time.ts';
import type { Handlers } from '../handlers.ts';
import type { SubscriptionQuestions } from '../review/subscriptions.ts';
import { oneClickUrlOf, type PostUnsubscribe, sendOneClick } from '../review/unsubscribe.ts';
import { refile } from './kinds.ts';

const LEFT_AT_ONCE = 6;

export interface Means {
  post?: PostUnsubscribe;
  bodyOf: (id: number) => MessageBody | Promise<MessageBody>;
}

const distinct = (senders: SenderId[]) => [
  ...new Map(senders.map((id) => [`${id.accountId} ${id.sender}`, id])).values(),
];

function choose(store: Store, { senders, choice, newFolder }: Parameters<SubscriptionRequests['choose']>[0]) {
  const chosen = distinct(senders).map(({ accountId, sender }) => {
    const [account, mail] = [
      store.accounts.get(accountId),
      store.subscriptions.mailOf({ accountId, sender }),
    ];
    if (mail.length === 0) throw new Problem('not-found/subscription', { sender });
    if (choice !== 'keep') nameFolder(store, account, 'later', newFolder);
    const id = store.subscriptions.choose({ task: account.address, sender, choice, at: clock.now() });
    return { id, mail };
  });
  const moves = chosen.map(({ mail }) => refile(store, mail));
  // The log and undo go by messages, so a choice that moves none is entered under the sender's latest.
  const entries = chosen.flatMap(({ mail: [latest] }, at) =>
    moves[at].length > 0 ? moves[at] : [{ message: latest, to: store.folders.get(latest.targetId) }],
  );
  const action = recordMoves(store, { cause: choice, unasked: false }, entries);
  for (const { id } of chosen) store.subscriptions.setAction(id, action.id);
  return { ...action, moved: moves.flat().length };
}

/** After an undo: ends the choices that the action made, and brings back what has been filed by them since. */
export function takeBackChoices(store: Store, actionId: number): void {
  const ended = store.subscriptions.takeBack(actionId);
  const accounts = new Map(store.accounts.all().map(({ address, id }) => [address, id]));
  const since = ended.flatMap(({ task, sender, at }) =>
    store.subscriptions
      .mailOf({ accountId: accounts.get(task) ?? 0, sender })
      .filter(({ firstSeenAt }) => firstSeenAt > at),
  );
  const moves = refile(store, since);
  if (moves.length > 0) recordMoves(store, { cause: 'returned', unasked: true }, moves);
}

/** Spam is never answered, since that tells its sender that the address is read. */
async function wayOut(store: Store, mail: Message[], { post, bodyOf }: Means): Promise<Omit<Leaving, 'at'>> {
  const credible = mail.filter(({ verdict }) => verdict !== 'spam');
  const message = credible.find(({ authentication }) => authentication === 'pass') ?? credible.at(0);
  if (!message) return { state: 'none', address: '' };
  const oneClick = oneClickUrlOf(store, message);
  try {
    if (oneClick) {
      await sendOneClick(oneClick, post);
      return { state: 'sent', address: oneClick.href };
    }
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
  }
  const { refusePrivateHost } = await import('../review/public-post.ts');
  function isSafe({ hostname }: URL): boolean {
    try {
      refusePrivateHost(hostname);
      return true;
    } catch {
      return false;
    }
  }
  const digest = JSON.parse(store.contents.get(message.contentId).digest) as Digest;
  const url = waysOutOf(digest).find(isSafe) ?? linksOutOf(await bodyOf(message.id)).find(isSafe);
  return url ? { state: 'to-open', address: url.href } : { state: 'none', address: '' };
}

async function leave(store: Store, { accountId, sender }: SenderId, means: Means): Promise<Leaving> {
  const task = store.accounts.get(accountId).address;
  if (store.subscriptions.choiceOf(task, sender)?.choice !== 'stop')
    throw new Problem('bad-input/not-stopped', { sender });
  const earlier = store.subscriptions.leavingOf(task, sender);
  // One request is enough, unless the sender has ignored it.
  if (earlier?.state === 'sent' && store.subscriptions.countSince({ accountId, sender }, earlier.at) === 0)
    return earlier;
  const mail = store.subscriptions.mailOf({ accountId, sender });
  const leaving = { ...(await wayOut(store, mail, means)), at: clock.now() };
  store.durably(() => store.subscriptions.setLeaving({ task, sender, ...leaving }));
  return leaving;
}

export function subscriptionChanges(
  store: Store,
  means: Means,
): Handlers<Omit<SubscriptionRequests, keyof SubscriptionQuestions>> {
  return {
    choose: (request) => store.durably(() => choose(store, request)),

    leave: ({ senders }) =>
      Array.fromAsync(overlapping(distinct(senders), LEFT_AT_ONCE, (id) => leave(store, id, means))),

    takeWayOut({ accountId, sender }) {
      const task = store.accounts.get(accountId).address;
      const leaving = store.subscriptions.leavingOf(task, sender);
      if (leaving?.state !== 'to-open' && leaving?.state !== 'opened')
        throw new Problem('bad-input/not-stopped', { sender });
      const opened = { ...leaving, state: 'opened' } as const;
      store.subscriptions.setLeaving({ task, sender, ...opened });
      return opened;
    },
  };
}
