import { type KindRequests, kindOfFinding, type OldMail, PILES } from '../../../../shared/kinds.ts';
import { Problem } from '../../../../shared/problem.ts';
import type { Action } from '../../../../shared/review.ts';
import type { Message } from '../../../store/messages.ts';
import type { Store } from '../../../store/store.ts';
import { type Filed, Filer, nameFolder } from '../../mailbox/filing.ts';
import { deriveKinds, kindOf } from '../../learner/kinds.ts';
import { actionOn, recordMoves, subjectOf } from '../../mailbox/record.ts';
import { clock } from '../../time.ts';
import type { Handlers } from '../handlers.ts';

type Questions = 'filings' | 'countOld';

export function refile(store: Store, messages: Message[]): Pick<Filed, 'message' | 'to'>[] {
  return [...Map.groupBy(messages, ({ accountId }) => accountId)].flatMap(([accountId, ofAccount]) =>
    new Filer(store, store.accounts.get(accountId)).refile(ofAccount),
  );
}

/** Gives these senders' mail the kinds that the corrections call for. */
function deriveFor(store: Store, corrected: { task: string; sender: string }[]): Message[] {
  const senders = new Map(corrected.map((one) => [`${one.task} ${one.sender}`, one]));
  return [...senders.values()].flatMap(({ task, sender }) => deriveKinds(store, task, sender));
}

/** Names a correction that moved nothing. */
const kindAction = (store: Store, id: number, ids: number[]): Action => ({
  ...actionOn(id, 'changed-kind', ids.length),
  subject: subjectOf(store, ids),
});

/** Once none of an action's moves stands, neither does its correction of a kind. Null where it made none. */
export function takeBackKinds(store: Store, actionId: number): Action | null {
  if (store.activity.undoableInAction(actionId).length > 0) return null;
  const replaced = store.replaced.takeKinds(actionId);
  for (const { kind, ...key } of replaced) {
    store.kinds.uncorrect(key);
    if (kind) store.kinds.correct({ ...key, kind });
  }
  deriveFor(store, replaced);
  const ids = replaced.flatMap(({ task, about }) => store.messages.idsOf(task, [about]));
  return replaced.length > 0 ? kindAction(store, actionId, ids) : null;
}

const accountsOf = ({ accounts }: Store, accountId: number | null) =>
  accountId === null ? accounts.all() : [accounts.get(accountId)];

function oldMail(store: Store, { accountId, kind, category }: OldMail): Filed[] {
  return accountsOf(store, accountId).flatMap((account) => {
    if (kind && !store.kinds.filingsOf(account.address).some(({ pile, active }) => pile === kind && active))
      return [];
    const filer = new Filer(store, account, category);
    return store.kinds
      .inInbox(store.folders.withRole(account.id, 'inbox')?.id ?? 0, { kind, category })
      .map((message) => filer.moveOf(message))
      .filter((move) => move !== null && move !== 'stay')
      .filter(({ cause }) => cause === (kind ? 'filed-kind' : 'filed'));
  });
}

export function kindQuestions(store: Store): Handlers<Pick<KindRequests, Questions>> {
  return {
    filings({ accountId }) {
      return accountsOf(store, accountId).flatMap(({ id, address }) =>
        PILES.map((pile) => {
          const { path = null, active = 0 } =
            store.kinds.filingsOf(address).find((filing) => filing.pile === pile) ?? {};
          return { accountId: id, pile, path, on: pile === 'later' || active === 1 };
        }),
      );
    },
    countOld: (request) => oldMail(store, request).length,
  };
}

export function kindChanges(store: Store): Handlers<Omit<KindRequests, Questions>> {
  return {
    correctKind: ({ ids, kind, forSender }) =>
      store.durably(() => {
        const messages = [...new Set(ids)].map((id) => store.messages.get(id));
        const replaced = messages
          .flatMap(({ task, sender, fingerprint, finding }) =>
            (forSender ? [fingerprint, finding] : [fingerprint]).map((about) => ({ task, sender, about })),
          )
          .map((key) => ({ ...key, kind: store.kinds.correctionOf(key) ?? null }));
        for (const message of messages) {
          const { task, sender, fingerprint, finding } = message;
          store.kinds.uncorrect({ task, sender, about: fingerprint });
          if (forSender && sender) {
            store.kinds.uncorrect({ task, sender, about: finding });
            if (kind !== kindOfFinding(finding)) store.kinds.correct({ task, sender, about: finding, kind });
          }
          if (kindOf(store, message) !== kind)
            store.kinds.correct({ task, sender, about: fingerprint, kind });
        }
        const moves = refile(store, deriveFor(store, messages));
        const action =
          moves.length > 0
            ? recordMoves(store, { cause: 'changed-kind', unasked: false }, moves)
            : kindAction(store, store.activity.begin('changed-kind', false, clock.now()), [...new Set(ids)]);
        for (const correction of replaced) store.replaced.noteKind(action.id, correction);
        return action;
      }),

    setFiling({ accountId, pile, on, path: chosen }) {
      const account = store.accounts.get(accountId);
      const folder = store.folders.of(accountId).find(({ path }) => path === chosen);
      if (folder && (folder.onServer ? !folder.ordinary : folder.role))
        throw new Problem('bad-input/not-for-filing', { path: folder.path });
      if (chosen !== undefined && /^\s*$|^inbox$|[\p{Cc}*%]/iu.test(chosen))
        throw new Problem('bad-input/not-for-filing', { path: chosen });
      store.durably(() => {
        const path = chosen ?? nameFolder(store, account, pile);
        store.kinds.setFiling({ task: account.address, pile, path, active: on ? 1 : 0 });
      });
    },

    fileOld: (request) =>
      store.durably(() =>
        recordMoves(
          store,
          { cause: request.kind ? 'filed-kind' : 'filed', unasked: false },
          oldMail(store, request),
        ),
      ),
  };
}
