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

const MOST_SENDERS = 10_000;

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

/** Looks for the signs of an impostor, against whom each account knows. */
export class Lookout {
  /** How many labels its warnings have changed. */
  relabelled = 0;
  readonly #store: Store;
  readonly #circles = new Map<string, { circle: Circle; revision: number; records: string; at: number }>();

  readonly #senders = new Map<string, { version: string; known: Map<string, Acquaintance | undefined> }>();

  constructor(store: Store) {
    this.#store = store;
  }

  warningsOf(mail: (Appearance & { task: string })[]): Warning[][] {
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

  /** What warnings rest on. No warning rests on another, so the labels that they changed are not counted. */
  #basis(): { revision: number; records: string } {
    const { examples, senders } = this.#store;
    return { revision: examples.state().revision - this.relabelled, records: senders.version() };
  }

  /** What is known of some senders. It holds while the examples and the records do. */
  #sendersOf(task: string, addresses: string[]): Map<string, Acquaintance | undefined> {
    const store = this.#store;
    const [version, last] = [Object.values(this.#basis()).join(), this.#senders.get(task)];
    const isCurrent = last?.version === version && last.known.size < MOST_SENDERS;
    const known = isCurrent ? last.known : new Map<string, Acquaintance | undefined>();
    this.#senders.set(task, { version, known });
    const unknown = [...new Set(addresses)].filter((address) => address && !known.has(address));
    if (unknown.length === 0) return known;
    const records = store.senders.withPatterns(unknown.flatMap(patternsOf));
    const found = acquaintancesOf(store, task, store.impostors.keptMailFrom(task, unknown), records, unknown);
    for (const address of unknown) known.set(address, found.get(address));
    return known;
  }

  /** What is known of the messages' own senders is never out of date, as the circle may be. */
  #watchFor(task: string, mail: Appearance[]): (one: Appearance) => Warning[] {
    const senders = this.#sendersOf(
      task,
      mail.map(({ fromAddress }) => fromAddress),
    );
    let circle: Circle | undefined;
    return (one) => {
      const sender = senders.get(one.fromAddress);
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
