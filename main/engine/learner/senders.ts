import type { Authentication } from '../../../shared/mail.ts';
import { ALL_TASKS, type StoredSender } from '../../store/senders.ts';
import type { Store } from '../../store/store.ts';
import { patternsOf } from '../policy/sender-patterns.ts';
import { earnedBy, showsTrust, type Standing, standingOf } from '../policy/trust.ts';

interface Correspondence {
  task: string;
  fromAddress: string;
  authentication: Authentication;
  refs: string;
}

const NO_CHOICE = { clearedAt: 0, disowned: 0, earned: null } as const;

/** Derives what addresses have earned, and has the mail of those who now stand otherwise judged again. */
export function deriveSenders(store: Store, task: string, addresses: Iterable<string>): void {
  const { senders, sent, verdicts } = store;
  for (const address of new Set(addresses)) {
    if (!address.includes('@')) continue;
    const record = senders.find(task, address) ?? NO_CHOICE;
    const words = senders.wordsOn(task, address);
    const dealings = {
      isAccount: address === task,
      authored: sent.by(task, address),
      received: sent.to(task, address),
      words,
      hasGoodExamples: words.length > 0 && senders.hasGoodExamples(task, address),
    };
    const earned = earnedBy(dealings, record);
    if (earned === record.earned) continue;
    senders.update(task, address, { earned });
    verdicts.markStale(verdicts.fromSender(address));
  }
}

/** Those of some records that count for a task. An address that is the person's own is so in every account. */
export function recordsFor(task: string, records: StoredSender[]): StoredSender[] {
  return records.flatMap((record) => {
    if (record.task === task || record.task === ALL_TASKS) return record;
    return (record.rule ?? record.earned) === 'own' ? { ...record, rule: null, earned: 'own' as const } : [];
  });
}

/** For each message, how its sender stands, or whether it answers one of the person's own. */
export function standingsOf({ senders, sent }: Store, messages: Correspondence[]): (Standing | null)[] {
  const patterns = messages.map(({ fromAddress }) => patternsOf(fromAddress));
  const parents = messages.map(({ refs }) => (refs ? refs.split(' ') : []));
  const records = Map.groupBy(senders.withPatterns(patterns.flat()), ({ pattern }) => pattern);
  const written = Map.groupBy(sent.withIds(parents.flat()).filter(showsTrust), ({ messageId }) => messageId);
  return messages.map(({ task, authentication }, at) => {
    const covering = patterns[at].flatMap((pattern) => records.get(pattern) ?? []);
    const isOwnThread = parents[at].some((id) => written.get(id)?.some((mail) => mail.task === task));
    return standingOf(recordsFor(task, covering), authentication, isOwnThread);
  });
}

export function isOwnAddress(store: Store, address: string): boolean {
  return store.senders.withPatterns([address]).some(({ rule, earned }) => rule === 'own' || earned === 'own');
}
