import { Problem } from '../../../../shared/problem.ts';
import type { SenderRule } from '../../../../shared/settings.ts';
import { ALL_TASKS } from '../../../store/senders.ts';
import type { Store } from '../../../store/store.ts';
import { isOwnAddress, senderPattern, setSender } from '../../policy/trust.ts';
import { clock } from '../../time.ts';

export function addSender(
  store: Store,
  { accountId, pattern: typed, kind }: Pick<SenderRule, 'accountId' | 'pattern' | 'kind'>,
): void {
  const pattern = senderPattern(typed);
  const task = accountId === null ? ALL_TASKS : store.accounts.get(accountId).address;
  if (isOwnAddress(store, pattern)) {
    throw new Problem('bad-input/own-address', { address: pattern });
  }
  store.durably(() => {
    // A rule for all accounts replaces what each of them had concluded about this sender.
    if (task === ALL_TASKS)
      for (const { address } of store.accounts.all()) store.senders.remove(address, pattern);
    setSender(store, task, pattern, { kind, origin: 'manual', since: clock.now() });
  });
}

export function removeSender(store: Store, id: number): void {
  const rule = store.senders.byId(id);
  if (rule?.kind !== 'allow' && rule?.kind !== 'block') throw new Problem('not-found/sender-rule');
  // Trust leaves a trace when removed, or the old sent mail would bring it back.
  const trace = rule.kind === 'allow' && rule.task !== ALL_TASKS;
  store.durably(() =>
    setSender(
      store,
      rule.task,
      rule.pattern,
      trace ? { kind: 'removed', origin: 'manual', since: clock.now() } : null,
    ),
  );
}
