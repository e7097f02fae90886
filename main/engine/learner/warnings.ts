import { isDeepStrictEqual } from 'node:util';
import type { Warning } from '../../../shared/warnings.ts';
import { type Acquaintance, type Circle, circleOf } from '../../mail/impostors/circle.ts';
import { type Appearance, mayBeWarnedOf, warningsOf } from '../../mail/impostors/warnings.ts';
import type { Exchange, KeptMail } from '../../store/impostors.ts';
import type { StoredSender } from '../../store/senders.ts';
import type { Store } from '../../store/store.ts';
import { patternsOf } from '../policy/sender-patterns.ts';
import { ruleInForce } from '../policy/trust.ts';
import { clock, MINUTE } from '../time.ts';
import { derive } from './meanings.ts';
import { recordsFor } from './senders.ts';

/** Many examples are slow to go through, so among them a few changes may wait for a minute. */
const MANY_EXAMPLES = 1000;
const FEW_CHANGES = 50;

const MOST_SENDERS = 5000;

const NOTHING_KEPT = { names: [], lists: [], since: Infinity, kept: 0, keptFailing: 0 };

function tieOf(records: StoredSender[], { wroteAt, heardAt }: Exchange): Acquaintance['tie'] {
  const rules = records.flatMap((record) => ruleInForce(record) ?? []);
  if (rules.some(({ kind }) => kind === 'own')) return 'own';
  const allowing = rules.filter(({ kind }) => kind === 'allow');
  if (allowing.length === 0) return null;
  const wroteFirst = wroteAt !== null && wroteAt < (heardAt ?? Infinity);
  return wroteFirst || allowing.some(({ origin }) => origin !== 'sent') ? 'vouched' : 'answered';
}

function acquaintancesOf(
  store: Store,
  task: string,
  keptMail: KeptMail[],
  records: StoredSender[],
  addresses: string[],
) {
  const all = new Map<string, Acquaintance>(keptMail.map((mail) => [mail.address, { ...mail, tie: null }]));
  const byPattern = Map.groupBy(recordsFor(task, records), ({ pattern }) => pattern);
  const covering = (address: string) =>
    patternsOf(address).flatMap((pattern) => byPattern.get(pattern) ?? []);
  const recorded = addresses.filter((address) => address === task || covering(address).length > 0);
  for (const exchange of store.impostors.exchanges(task, recorded)) {
    const { address, wroteAt, heardAt, names } = exchange;
    const tie = address === task ? 'own' : tieOf(covering(address), exchange);
    if (!tie) continue;
    const mail = all.get(address) ?? NOTHING_KEPT;
    const since =
      tie === 'own' ? 0 : Math.min(mail.since, wroteAt ?? Infinity, heardAt ?? Infinity, clock.now());
    all.set(address, { ...mail, address, names: [...mail.names, ...names], since, tie });
  }
  return all;
}

/** What warnings rest on: the examples, and the records of senders. */
interface Basis {
  revision: number;
  records: string;
}

/** Looks for the signs of an impostor, against whom each account knows. */
export class Lookout {
  /** How many labels its warnings have changed. */
  relabelled = 0;
  readonly #store: Store;
  readonly #circles = new Map<string, Basis & { circle: Circle; at: number }>();

  /** The senders that have been looked up, by task and address, each with the basis that it was found on. */
  readonly #senders = new Map<string, Basis & { sender: Acquaintance | undefined }>();

  constructor(store: Store) {
    this.#store = store;
  }

  warningsOf(mail: (Appearance & { task: string })[]): Warning[][] {
    if (this.#senders.size > MOST_SENDERS) this.#senders.clear();
    const judges = new Map(
      [...Map.groupBy(mail, ({ task }) => task)].map(([task, own]) => [task, this.#watchFor(task, own)]),
    );
    return mail.map((one) => judges.get(one.task)!(one));
  }

  /** Brings stored messages' warnings up to date, and the labels that rest on them. Call it in a transaction. */
  revise(ids: number[]): void {
    const store = this.#store;
    const mail = store.impostors.appearances(ids);
    const changed = this.warningsOf(mail).flatMap((warnings, at) => {
      if (isDeepStrictEqual(warnings, mail[at].warnings)) return [];
      store.impostors.setWarnings(mail[at], warnings);
      return mail[at];
    });
    for (const [task, own] of Map.groupBy(changed, ({ task }) => task)) {
      this.relabelled += derive(
        store,
        task,
        own.map(({ fingerprint }) => fingerprint),
      ).length;
    }
  }

  /** No warning rests on another, so the labels that they changed are not counted. */
  #basis(): Basis {
    const { examples, senders } = this.#store;
    return { revision: examples.state().revision - this.relabelled, records: senders.version() };
  }

  /** Whether a message's sender must be looked up, which for one who has written much takes long. */
  #isUnknown(task: string, one: Appearance, { revision, records }: Basis): boolean {
    const last = this.#senders.get(`${task} ${one.fromAddress}`);
    if (last?.revision === revision && last.records === records) return false;
    if (!last?.sender) return one.fromAddress !== '';
    // Each change to the examples since can have cost the sender one kept message at most.
    return mayBeWarnedOf(one, {
      ...last.sender,
      tie: null,
      kept: last.sender.kept - (revision - last.revision),
    });
  }

  /** What is known of the messages' own senders is never out of date, as the circle may be. */
  #watchFor(task: string, mail: Appearance[]): (one: Appearance) => Warning[] {
    const [store, basis] = [this.#store, this.#basis()];
    const unknown = mail.filter((one) => this.#isUnknown(task, one, basis));
    const addresses = [...new Set(unknown.map(({ fromAddress }) => fromAddress))];
    if (addresses.length > 0) {
      const records = store.senders.withPatterns(addresses.flatMap(patternsOf));
      const found = acquaintancesOf(
        store,
        task,
        store.impostors.keptMailFrom(task, addresses),
        records,
        addresses,
      );
      for (const address of addresses)
        this.#senders.set(`${task} ${address}`, { ...basis, sender: found.get(address) });
    }
    let circle: Circle | undefined;
    return (one) => {
      const sender = this.#senders.get(`${task} ${one.fromAddress}`)?.sender;
      return mayBeWarnedOf(one, sender) ? warningsOf((circle ??= this.#circleOf(task)), one, sender) : [];
    };
  }

  #circleOf(task: string): Circle {
    const store = this.#store;
    const [{ revision, records }, last] = [this.#basis(), this.#circles.get(task)];
    if (last) {
      const mayWait = last.revision > MANY_EXAMPLES && revision - last.revision < FEW_CHANGES;
      if (mayWait ? clock.now() - last.at < MINUTE : last.revision === revision && last.records === records) {
        return last.circle;
      }
    }
    const senders = store.senders.all();
    const addresses = [
      task,
      ...senders.map(({ pattern }) => pattern).filter((pattern) => pattern.includes('@')),
    ];
    const known = acquaintancesOf(store, task, store.impostors.keptMail(task), senders, [
      ...new Set(addresses),
    ]);
    const circle = circleOf([...known.values()]);
    this.#circles.set(task, { circle, revision, records, at: clock.now() });
    return circle;
  }
}
