import { kindOfFinding } from '../../../../shared/kinds.ts';
import type { SenderId, Subscription, SubscriptionRequests } from '../../../../shared/subscriptions.ts';
import { ALL_TASKS } from '../../../store/senders.ts';
import type { Store } from '../../../store/store.ts';
import type { Tally } from '../../../store/subscriptions.ts';
import { isLongKnown } from '../../policy/filing.ts';
import { clock } from '../../time.ts';
import type { Handlers } from '../handlers.ts';

const STRAY_MESSAGES = 2;

export type SubscriptionQuestions = Pick<
  SubscriptionRequests,
  'subscriptions' | 'senderOf' | 'stopInsteadOf'
>;

function described({ subscriptions }: Store, account: string, tally: Tally): Subscription {
  const { accountId, sender } = tally;
  const chosen = subscriptions.choiceOf(account, sender);
  const leaving = subscriptions.leavingOf(account, sender) ?? null;
  return {
    ...tally,
    ...subscriptions.latestOf({ accountId, sender }),
    account,
    choice: chosen?.choice ?? null,
    leaving,
    sinceStop: chosen?.choice === 'stop' ? subscriptions.countSince({ accountId, sender }, chosen.at) : 0,
  };
}

function subscriptionOf(store: Store, { accountId, sender }: SenderId): Subscription | null {
  const tally = store.subscriptions.tallyOf({ accountId, sender });
  return tally ? described(store, store.accounts.get(accountId).address, tally) : null;
}

/** Spammers seldom use an address for long. One who does is listed, since the verdict may be wrong. */
function withoutStraySpam({ subscriptions, folders }: Store, accountId: number): Tally[] {
  const inboxId = folders.withRole(accountId, 'inbox')?.id ?? 0;
  const spamFrom = new Map(subscriptions.spamIn(inboxId).map(({ sender, spam }) => [sender, spam]));
  return subscriptions
    .tallies(accountId)
    .filter(({ sender, messages }) => messages > STRAY_MESSAGES || messages !== spamFrom.get(sender));
}

const mostUnreadFirst = (a: Tally, b: Tally) =>
  b.unread - a.unread || b.messages - a.messages || b.latestAt - a.latestAt;

export function subscriptionQuestions(store: Store): Handlers<SubscriptionQuestions> {
  return {
    subscriptions({ accountId, limit }) {
      const accounts = store.accounts.all().filter(({ id }) => (accountId ?? id) === id);
      const addresses = new Map(accounts.map(({ id, address }) => [id, address]));
      let undecidedMail = 0;
      const tallies = accounts.flatMap(({ id, address }) => {
        const decided = new Set(store.subscriptions.choices(address).map(({ sender }) => sender));
        const ofAccount = withoutStraySpam(store, id);
        for (const { sender, inInbox } of ofAccount) if (!decided.has(sender)) undecidedMail += inInbox;
        return ofAccount;
      });
      const rows = tallies.sort(mostUnreadFirst).slice(0, limit);
      return {
        total: tallies.length,
        undecidedMail,
        rows: rows.map((tally) => described(store, addresses.get(tally.accountId) ?? '', tally)),
      };
    },

    senderOf({ id }) {
      const message = store.messages.get(id);
      const { task, sender, finding } = message;
      const rule = [task, ALL_TASKS]
        .map((scope) => store.senders.find(scope, sender))
        .find((record) => record?.rule);
      return {
        subscription: subscriptionOf(store, message),
        rule: rule?.rule === 'allow' || rule?.rule === 'block' ? { id: rule.id, kind: rule.rule } : null,
        foundKind: kindOfFinding(finding),
        senderKind: store.kinds.corrected(task, sender, '', finding) ?? null,
      };
    },

    stopInsteadOf({ actionId }) {
      const entries = store.activity
        .undoableInAction(actionId)
        .filter(({ cause }) => cause === 'marked-spam');
      const [first, ...others] = entries.flatMap(({ messageId }) => store.messages.find(messageId) ?? []);
      const isItsMailing = ({ accountId, sender, kind, authentication }: typeof first) =>
        accountId === first.accountId &&
        sender === first.sender &&
        kind === 'bulk' &&
        authentication !== 'fail';
      if (entries.length === 0 || ![first, ...others].every(isItsMailing)) return null;
      const { accountId, task, sender, contentId } = first;
      const isStopped = store.subscriptions.choiceOf(task, sender)?.choice === 'stop';
      if (isStopped || !isLongKnown(store.subscriptions.spanOf({ accountId, sender }), clock.now()))
        return null;
      return { accountId, sender, name: store.contents.get(contentId).fromName };
    },
  };
}
