import type { Label } from '../../../shared/mail.ts';
import type { StoredExample } from '../../store/examples.ts';
import type { StoredObservation } from '../../store/observations.ts';
import type { Store } from '../../store/store.ts';
import { batchesOf } from '../batches.ts';
import type { Claim, Surroundings } from '../policy/claims.ts';
import { meaningOfFolder } from '../policy/folders.ts';
import { isThePersonsWord, type Meaning, meaningOf } from '../policy/labels.ts';
import { clock, GONE_MAIL_KEPT } from '../time.ts';
import { findMissingKinds } from './kinds.ts';
import { deriveSenders } from './senders.ts';
import { refreshVerdicts } from './verdicts.ts';

/** Raise it with any change to what observations mean, so that stored meanings are derived again. */
const POLICY_VERSION = 1;
const BATCH = 1000;

/** A message whose label has come to rest on another observation. */
export interface Relabelling {
  before: Label | null;
  taught: Claim | null;
}

export function surroundingsOf(store: Store, task: string): Surroundings {
  const account = store.accounts.withAddress(task);
  const meanings = new Map(
    store.folders.of(account?.id ?? 0).map((folder) => [folder.id, meaningOfFolder(folder)]),
  );
  return {
    meaningOf: (folderId) => meanings.get(folderId) ?? null,
    unsureFolderId: store.folders.withRole(account?.id ?? 0, 'unsure')?.id,
    keepsKeywords: account?.keepsKeywords == null ? null : account.keepsKeywords === 1,
  };
}

function exampleOf(task: string, fingerprint: string, { taught, ruling }: Meaning): StoredExample {
  const seen = taught?.observation as StoredObservation | undefined;
  const teaches = taught && seen && !seen.unreadable;
  return {
    task,
    fingerprint,
    contentId: teaches ? seen.contentId : null,
    label: teaches ? taught.label : null,
    source: teaches ? taught.source : 'folder',
    authentication: teaches ? seen.authentication : 'none',
    // Among corrections of near-identical mail the latest made must win, however old its message.
    receivedAt: teaches ? (taught.source === 'correction' ? seen.at : seen.receivedAt) : 0,
    observationId: teaches ? seen.id : null,
    ruling: ruling?.label ?? null,
    ruledBy: ruling?.source ?? null,
    changedAt: clock.now(),
  };
}

const teachesAlike = (a: StoredExample, b: StoredExample) =>
  a.label === b.label &&
  (a.label === null ||
    (a.source === b.source && a.contentId === b.contentId && a.authentication === b.authentication));

function deriveBatch(store: Store, task: string, fingerprints: string[], takenBack: boolean): Relabelling[] {
  const { examples, verdicts, messages } = store;
  const observations = store.observations.of(task, fingerprints);
  const byMessage = Map.groupBy(observations, ({ fingerprint }) => fingerprint);
  const stored = new Map(examples.among(task, fingerprints).map((example) => [example.fingerprint, example]));
  const states = store.lessons.statesOf([...new Set(observations.map(({ lessonId }) => lessonId))]);
  const around = surroundingsOf(store, task);
  const relabellings: Relabelling[] = [];
  const [relearnt, ruled]: string[][] = [[], []];
  let spamSince = Infinity;

  for (const fingerprint of fingerprints) {
    const meaning = meaningOf(byMessage.get(fingerprint) ?? [], around, (id) => states.get(id));
    const [before, after] = [stored.get(fingerprint), exampleOf(task, fingerprint, meaning)];
    if (!before && !after.label && !after.ruling) continue;
    const isRuledAlike =
      (before?.ruling ?? null) === after.ruling && (before?.ruledBy ?? null) === after.ruledBy;
    if (!isRuledAlike) ruled.push(fingerprint);
    if (before && teachesAlike(before, after)) {
      if (!isRuledAlike || before.observationId !== after.observationId) examples.annotate(after);
      continue;
    }
    examples.put(after);
    relearnt.push(fingerprint);
    relabellings.push({ before: before?.label ?? null, taught: meaning.taught });
    const wasDeliberate = takenBack || (before && isThePersonsWord(before.source));
    if (before?.label === 'spam' && after.label !== 'spam' && wasDeliberate)
      spamSince = Math.min(spamSince, before.changedAt);
  }

  const senders = observations.map(({ sender }) => sender);
  if (relearnt.length > 0)
    senders.push(...store.senders.recordedAmong(task, relearnt), ...store.sent.answeredTo(task, relearnt));
  deriveSenders(store, task, senders);
  const known = relearnt.filter((fingerprint) => stored.has(fingerprint));
  if (known.length > 0) verdicts.markStale(messages.idsOf(task, known));
  if (ruled.length > 0) refreshVerdicts(store, messages.idsOf(task, ruled));
  if (spamSince < Infinity) verdicts.reconsiderJunked(Math.max(spamSince, clock.now() - GONE_MAIL_KEPT));
  return relabellings;
}

/**
 * Makes the stored labels of some messages, and the trust and verdicts that follow from them, what their
 * observations mean now. `takenBack` says that the person has put a cause right. Call it in a transaction.
 */
export function derive(store: Store, task: string, fingerprints: string[], takenBack = false): Relabelling[] {
  return [...batchesOf([...new Set(fingerprints)], BATCH)].flatMap((batch) =>
    deriveBatch(store, task, batch, takenBack),
  );
}

export function deriveAllSenders(store: Store): void {
  for (const [task, known] of Map.groupBy(store.senders.known(), ({ task }) => task)) {
    deriveSenders(
      store,
      task,
      known.map(({ address }) => address),
    );
  }
}

/** Derives every meaning afresh. Where nothing is amiss it changes nothing. */
export function deriveAll(store: Store): void {
  store.transaction(() => {
    for (const [task, messages] of Map.groupBy(store.observations.everything(), ({ task }) => task)) {
      derive(
        store,
        task,
        messages.map(({ fingerprint }) => fingerprint),
      );
    }
    deriveAllSenders(store);
    store.examples.setState({ derivedBy: POLICY_VERSION });
  });
}

/** Brings meanings that an earlier Mailsift stored into line with this one's policy. */
export function deriveIfOutdated(store: Store): void {
  findMissingKinds(store);
  if (store.examples.state().derivedBy === POLICY_VERSION) return;
  store.transaction(() => {
    deriveAll(store);
    store.verdicts.markAllStale();
  });
}
