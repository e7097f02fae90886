import { Problem } from '../../../../shared/problem.ts';
import type { Action } from '../../../../shared/review.ts';
import type { SenderRule } from '../../../../shared/settings.ts';
import { ALL_TASKS, type StoredSender } from '../../../store/senders.ts';
import type { Store } from '../../../store/store.ts';
import { deriveSenders, recordsFor } from '../../learner/senders.ts';
import { actionOn } from '../../mailbox/record.ts';
import { patternsOf, senderPatterns, spellingOf } from '../../policy/sender-patterns.ts';
import { SORTABLE_FOR } from '../../policy/sorting.ts';
import { ruleInForce, standingOf } from '../../policy/trust.ts';
import { clock } from '../../time.ts';

/** The one rule in force for each sender. What was earned is left out where a rule of the person's overrides it. */
export function listSenders(store: Store): SenderRule[] {
  const records = store.senders.all();
  const byPattern = Map.groupBy(records.toReversed(), ({ pattern }) => pattern);
  const accounts = new Map(store.accounts.all().map(({ address, id }) => [address, id]));
  function isOverridden({ task, pattern, earned }: StoredSender): boolean {
    const covering = recordsFor(
      task,
      patternsOf(pattern).flatMap((wider) => byPattern.get(wider) ?? []),
    );
    const standing = standingOf(covering, 'none', false);
    if (earned === 'own') return standing !== null || covering.some(({ rule }) => rule === 'own');
    return standing !== 'correspondent' && standing !== 'vouched-sender';
  }
  return records.flatMap((record) => {
    const { id, task, pattern, rule } = record;
    const inForce = ruleInForce(record);
    if (!inForce || (task !== ALL_TASKS && !accounts.has(task)) || (!rule && isOverridden(record))) return [];
    return { id, accountId: accounts.get(task) ?? null, pattern, spelling: spellingOf(pattern), ...inForce };
  });
}

/** Has a sender's mail judged again. What a rule junked lately comes back with the rule's end. */
function reconsider({ verdicts }: Store, pattern: string): void {
  const ids = verdicts.fromSender(pattern);
  verdicts.markStale(ids);
  verdicts.reconsiderJunked(clock.now() - SORTABLE_FOR, ids);
}

type RuleChange = Partial<Pick<StoredSender, 'rule' | 'ruledAt' | 'clearedAt' | 'disowned'>>;

function setRule(store: Store, task: string, pattern: string, change: RuleChange): void {
  store.senders.update(task, pattern, change);
  if (task !== ALL_TASKS) deriveSenders(store, task, [pattern]);
  reconsider(store, pattern);
}

function ruleAction(actionId: number, rules: { pattern: string }[]): Action {
  const patterns = new Set(rules.map(({ pattern }) => pattern));
  return { ...actionOn(actionId, 'changed-rule', 0), subject: [...patterns].join(', ') };
}

/** Makes the changes as one action, which can be undone. */
function changeRules(store: Store, changes: ({ task: string; pattern: string } & RuleChange)[]): Action {
  return store.durably(() => {
    const actionId = store.activity.begin('changed-rule', false, clock.now());
    for (const { task, pattern, ...change } of changes) {
      store.replaced.noteRule(actionId, task, pattern);
      setRule(store, task, pattern, change);
    }
    return ruleAction(actionId, changes);
  });
}

/** Null where the action changed no rule, or has been undone already. */
export function undoRuleAction(store: Store, actionId: number): Action | null {
  const replaced = store.replaced.takeRules(actionId);
  if (replaced.length === 0) return null;
  for (const { task, pattern, ...before } of replaced) setRule(store, task, pattern, before);
  return ruleAction(actionId, replaced);
}

/** `pattern` may name several senders. */
export function addSender(
  store: Store,
  { accountId, pattern: typed, kind }: Pick<SenderRule, 'accountId' | 'pattern' | 'kind'>,
): Action {
  const patterns = senderPatterns(typed);
  const task = accountId === null ? ALL_TASKS : store.accounts.get(accountId).address;
  if (kind === 'own' && patterns.some((pattern) => !pattern.includes('@')))
    throw new Problem('bad-input/own-domain', { typed });
  // A rule for all accounts replaces those of each.
  const replaced = task === ALL_TASKS ? store.senders.withPatterns(patterns) : [];
  return changeRules(store, [
    ...replaced.map((other) => ({ task: other.task, pattern: other.pattern, rule: null })),
    ...patterns.map((pattern) => ({ task, pattern, rule: kind, ruledAt: clock.now() })),
  ]);
}

/** Removing the person's rule uncovers what the sender has earned. Removing that makes its past count no more. */
export function removeSender(store: Store, id: number): Action {
  const record = store.senders.byId(id);
  if (!record || !ruleInForce(record)) throw new Problem('not-found/sender-rule');
  const { task, pattern, rule, earned } = record;
  const ending: RuleChange = rule
    ? { rule: null }
    : earned === 'own'
      ? { disowned: 1 }
      : { clearedAt: clock.now() };
  return changeRules(store, [{ task, pattern, ...ending }]);
}
