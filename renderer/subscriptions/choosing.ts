import type { Action } from '../../shared/review.ts';
import {
  type Choice,
  contactOf,
  type Leaving,
  type NamedSender,
  type SenderId,
} from '../../shared/subscriptions.ts';
import { t } from '../../shared/text/index.ts';
import { unmasked } from '../format.ts';
import { act, perform, undo } from '../state/actions.ts';
import { amendToast } from '../state/overlays.ts';
import { request } from '../state/requests.ts';

export const nameOf = ({ name, sender }: NamedSender): string => unmasked(name.trim() || sender);
const idOf = ({ accountId, sender }: SenderId): SenderId => ({ accountId, sender });

export const openWayOut = (sender: SenderId) => perform('openWayOut', idOf(sender));

export const describeLeaving = (leaving: Leaving): string =>
  t(`leaving.${leaving.state}`, { contact: contactOf(leaving) });

/** One sender's page opens at once. Those of several wait in their rows, and do not flood the browser. */
async function leave(senders: SenderId[]): Promise<string[]> {
  const leavings = (await perform('leave', { senders })) ?? [];
  if (leavings.length === 1) {
    const opened = leavings[0].state === 'to-open' && (await openWayOut(senders[0]));
    return [describeLeaving(opened || leavings[0])];
  }
  const sent = leavings.filter(({ state }) => state === 'sent').length;
  return [
    ...(sent > 0 ? [t('leaving.sentCount', { count: sent })] : []),
    ...(sent < leavings.length ? [t('leaving.unfinished', { count: leavings.length - sent })] : []),
  ];
}

export async function choose(chosen: NamedSender[], choice: Choice): Promise<void> {
  const senders = chosen.map(idOf);
  const action: (Action & { moved?: number }) | undefined = await act('choose', {
    senders,
    choice,
    newFolder: t('subscriptions.laterFolder'),
  });
  if (!action) return;
  const name = chosen.length === 1 ? nameOf(chosen[0]) : t('subscriptions.several', { count: chosen.length });
  const { id, folder, moved = 0 } = action;
  const done = [t(`subscriptions.done-${choice}`, { name })];
  if (moved > 0 && folder) done.push(t('subscriptions.moved', { count: moved, folder }));
  amendToast(id, { text: done.join(' ') });
  if (choice === 'stop') amendToast(id, { text: [...done, ...(await leave(senders))].join(' ') });
}

/** Spam is the wrong lesson for a shop that the person once chose, so its toast offers Stop in its place. */
export async function offerStop({ id: actionId, cause }: Action): Promise<void> {
  const sender = cause === 'marked-spam' && (await request('stopInsteadOf', { actionId }));
  if (!sender) return;
  const take = () => void undo({ actionId }).then(() => choose([sender], 'stop'));
  const label = t('subscriptions.stopInstead', { name: nameOf(sender) });
  amendToast(actionId, { offer: { label, hint: t('subscriptions.stop-hint'), take } });
}
