import { domainToASCII } from 'node:url';
import type { Label } from '../../../shared/mail.ts';
import { Problem } from '../../../shared/problem.ts';
import type { Basis } from '../../../shared/review.ts';
import { domainOf } from '../../mail/domains.ts';
import { ALL_TASKS, type StoredSender } from '../../store/senders.ts';
import type { Store } from '../../store/store.ts';
import type { MessageFacts } from '../../store/verdicts.ts';

type Sender = Pick<MessageFacts, 'task' | 'fromAddress' | 'authentication'>;
type Correspondence = Sender & Pick<MessageFacts, 'refs'>;
export type Standing = Extract<Basis, 'blocked-sender' | 'allowed-sender' | 'correspondent' | 'own-thread'>;

/** An address, its domain and each domain above that: the most specific first. */
function patternsOf(address: string): string[] {
  const labels = domainOf(address).split('.').slice(-8);
  return address ? [address, ...labels.map((_, index) => labels.slice(index).join('.'))] : [];
}

function standingBy(
  rules: StoredSender[],
  { authentication }: Sender,
  isOwnThread: boolean,
): Standing | null {
  const listed = rules.filter(({ kind }) => kind === 'allow' || kind === 'block');
  // A choice made about one sender beats a wider rule, but merely having written to them does not.
  const rule = listed.find(({ origin }) => origin !== 'sent') ?? listed.at(0);
  if (rule?.kind === 'block') return 'blocked-sender';
  if (authentication === 'fail' || rules.some(({ kind }) => kind === 'own' || kind === 'distrust'))
    return null;
  if (rule) return rule.origin === 'sent' ? 'correspondent' : 'allowed-sender';
  return isOwnThread ? 'own-thread' : null;
}

/** For each message, whether the sender lists, or a thread of the person's own, decide it. */
export function standingsOf({ senders }: Store, messages: Correspondence[]): (Standing | null)[] {
  const patterns = messages.map(({ fromAddress }) => patternsOf(fromAddress));
  const parents = messages.map(({ refs }) => (refs ? refs.split(' ') : []));
  const rules = Map.groupBy(senders.withPatterns(patterns.flat()), ({ pattern }) => pattern);
  const sent = Map.groupBy(senders.sentAmong(parents.flat()), ({ messageId }) => messageId);
  return messages.map((message, at) => {
    const matching = patterns[at]
      .flatMap((pattern) => rules.get(pattern) ?? [])
      .filter(({ task, kind }) => task === message.task || task === ALL_TASKS || kind === 'own');
    const isOwnThread = parents[at].some((id) => sent.get(id)?.some(({ task }) => task === message.task));
    return standingBy(matching, message, isOwnThread);
  });
}

/** Changes a rule, and has the sender's mail judged again. Null removes it. */
export function setSender(
  store: Store,
  task: string,
  pattern: string,
  rule: Omit<StoredSender, 'task' | 'pattern'> | null,
): void {
  if (rule) store.senders.put({ ...rule, task, pattern });
  else store.senders.remove(task, pattern);
  store.verdicts.markStale(store.verdicts.fromSender(pattern));
}

export const isOwnAddress = (store: Store, address: string): boolean =>
  store.senders.withPatterns([address]).some(({ kind }) => kind === 'own');

/** Spammers write in their victim's name, so these never earn trust. */
export function noteOwnAddress(store: Store, task: string, address: string): void {
  if (address && store.senders.find(task, address)?.kind !== 'own') {
    setSender(store, task, address, { kind: 'own', origin: 'sent', since: 0 });
  }
}

/** Writing to someone trusts them, unless that trust was ended after the message was sent. */
export function noteWrittenTo(store: Store, task: string, address: string, sentAt: number): void {
  const known = store.senders.find(task, address);
  const ended = known?.kind === 'distrust' || known?.kind === 'removed';
  if ((!known || (ended && known.since < sentAt)) && !isOwnAddress(store, address)) {
    setSender(store, task, address, { kind: 'allow', origin: 'sent', since: sentAt });
  }
}

/** Starts or ends trust after a correction. False when the sender's standing is left as it was. */
export function noteCorrection(
  store: Store,
  { task, fromAddress, authentication }: Sender,
  label: Label,
  now: number,
): boolean {
  // A forged message says nothing about the person whose name it took.
  if (!fromAddress || authentication === 'fail' || isOwnAddress(store, fromAddress)) return false;
  const kind = label === 'good' ? 'allow' : 'distrust';
  const known = store.senders.find(task, fromAddress);
  if (known?.kind === kind || (known?.kind === 'block' && label === 'spam')) return false;
  setSender(store, task, fromAddress, { kind, origin: 'correction', since: now });
  return true;
}

/** An address or domain as typed, in the form that mail is compared in. */
export function senderPattern(typed: string): string {
  const text = (/<([^<>]*)>/.exec(typed)?.[1] ?? typed)
    .trim()
    .toLowerCase()
    .replace(/^\*?[@.]/, '');
  const at = text.lastIndexOf('@');
  const [local, domain] = [text.slice(0, at + 1), domainToASCII(text.slice(at + 1))];
  if (/[\s*]/.test(text) || text.length > 320 || !/^[\w-]+(\.[\w-]+)+$/.test(domain)) {
    throw new Problem('bad-input/sender', { typed });
  }
  return local + domain;
}
