import * as z from 'zod';
import { KINDS, PILES } from '../../../../shared/kinds.ts';
import { CHOICES } from '../../../../shared/subscriptions.ts';
import type { Store } from '../../../store/store.ts';
import { deriveKinds } from '../../learner/kinds.ts';

const [text, time] = [z.string(), z.number().int()];
const ofSender = { task: text, sender: text };

/** An export's records of kinds and subscriptions. */
export const FILING_RECORDS = [
  z.object({ type: z.literal('kind'), ...ofSender, about: text, kind: z.enum(KINDS) }),
  z.object({
    type: z.literal('filing'),
    task: text,
    pile: z.enum(PILES),
    path: text,
    active: z.literal([0, 1]),
  }),
  z.object({ type: z.literal('subscription'), ...ofSender, choice: z.enum(CHOICES), at: time }),
  z.object({
    type: z.literal('leaving'),
    ...ofSender,
    state: z.enum(['sent', 'to-open', 'opened', 'none']),
    address: text.regex(/^(?:$|https?:\/\/|mailto:)/),
    at: time,
  }),
] as const;

type FilingRecord = z.infer<(typeof FILING_RECORDS)[number]>;

export function* filingRecordsOf({ kinds, subscriptions }: Store): Generator<FilingRecord> {
  for (const correction of kinds.corrections()) yield { type: 'kind', ...correction };
  for (const filing of kinds.filings()) yield { type: 'filing', ...filing };
  for (const choice of subscriptions.choices(null)) yield { type: 'subscription', ...choice };
  for (const leaving of subscriptions.leavings()) yield { type: 'leaving', ...leaving };
}

/** Of two dated choices the later stands, and of two others the one made on this computer. */
export function mergeFilingRecord(store: Store, item: FilingRecord): void {
  const { kinds, subscriptions } = store;
  if (item.type === 'filing') {
    if (!kinds.filingsOf(item.task).some(({ pile }) => pile === item.pile)) kinds.setFiling(item);
  } else if (item.type === 'kind') {
    if (kinds.correct(item) > 0) deriveKinds(store, item.task, item.sender);
  } else if (item.type === 'subscription') {
    if (item.at > (subscriptions.choiceOf(item.task, item.sender)?.at ?? -1)) subscriptions.choose(item);
  } else if (item.at > (subscriptions.leavingOf(item.task, item.sender)?.at ?? -1))
    subscriptions.setLeaving(item);
}
