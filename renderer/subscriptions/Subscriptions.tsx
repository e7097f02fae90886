import { BellOff, Clock, Inbox, Newspaper } from 'lucide-react';
import { useRef, useState, type KeyboardEvent } from 'react';
import { COMMAND_KEYS } from '../../shared/commands.ts';
import { type Choice, CHOICES, type SenderId, type Subscription } from '../../shared/subscriptions.ts';
import { t } from '../../shared/text/index.ts';
import { Button } from '../controls/Button.tsx';
import { ErrorCallout } from '../controls/Callout.tsx';
import { Page, Placeholder } from '../controls/layout.tsx';
import { KeyHint } from '../controls/marks.tsx';
import { useCarriedState } from '../state/carried.ts';
import { useCommands } from '../state/commands.ts';
import { useAccountId, useShownAccounts } from '../state/overview.ts';
import { useAnswer } from '../state/requests.ts';
import { choose } from './choosing.ts';
import { SubscriptionRow } from './SubscriptionRow.tsx';

const PAGE_SIZE = 30;
const ICONS = { keep: Inbox, later: Clock, stop: BellOff };

const keyOf = ({ accountId, sender }: SenderId) => `${accountId} ${sender}`;

/** Rows keep the places in which they were first shown, so that arriving mail puts no other sender under a key. */
function useSteadyOrder(rows: Subscription[]): Subscription[] {
  const [order, setOrder] = useState<string[]>([]);
  const byKey = new Map(rows.map((row) => [keyOf(row), row]));
  const keys = [...new Set([...order, ...byKey.keys()])];
  if (keys.length > order.length) setOrder(keys);
  return keys.flatMap((key) => byKey.get(key) ?? []);
}

function ChoiceBar({ onChoose }: { onChoose: (choice: Choice) => void }) {
  return CHOICES.map((choice) => (
    <div key={choice} className="choice">
      <Button
        icon={ICONS[choice]}
        aria-keyshortcuts={COMMAND_KEYS[choice][0]}
        onClick={() => onChoose(choice)}
      >
        {t(`subscriptions.${choice}`)}
        <KeyHint command={choice} />
      </Button>
      <span className="hint">{t(`subscriptions.${choice}-hint`)}</span>
    </div>
  ));
}

export default function Subscriptions() {
  const [limit, setLimit] = useCarriedState('senders shown', PAGE_SIZE);
  const { data, error } = useAnswer('subscriptions', { accountId: useAccountId(), limit });
  const rows = useSteadyOrder(data?.rows ?? []);
  const [cursor, setCursor] = useCarriedState<string | null>('current sender', null);
  const [ticks, setTicks] = useCarriedState<ReadonlySet<string>>('ticked senders', new Set());
  const grid = useRef<HTMLDivElement>(null);
  const showAccount = useShownAccounts().length > 1;
  if (cursor === null && rows.length > 0) setCursor(keyOf(rows[0]));
  const here = rows.findIndex((row) => keyOf(row) === cursor);
  const ticked = rows.filter((row) => ticks.has(keyOf(row)));
  const hasMore = data !== undefined && data.total > limit;

  function moveTo(index: number) {
    const row = rows.at(Math.max(0, Math.min(index, rows.length - 1)));
    if (row) setCursor(keyOf(row));
    if (hasMore && index >= rows.length - 2) setLimit(rows.length + PAGE_SIZE);
    grid.current?.focus({ preventScroll: true });
  }

  function toggle(index: number) {
    if (index < 0) return;
    const next = new Set(ticks);
    if (!next.delete(keyOf(rows[index]))) next.add(keyOf(rows[index]));
    setTicks(next);
    moveTo(index);
  }

  function decide(choice: Choice) {
    if (ticked.length === 0 && here < 0) return;
    void choose(ticked.length > 0 ? ticked : [rows[here]], choice);
    if (ticked.length === 0) moveTo(here + 1);
    setTicks(new Set());
  }

  const tickAll = () => setTicks(new Set(rows.map(keyOf)));
  useCommands({
    next: () => moveTo(here + 1),
    previous: () => moveTo(here - 1),
    select: () => toggle(here),
    selectAll: tickAll,
    keep: () => decide('keep'),
    later: () => decide('later'),
    stop: () => decide('stop'),
  });

  function handleKey(event: KeyboardEvent) {
    if (event.target instanceof HTMLButtonElement && event.key === ' ') return;
    const target = { ArrowDown: here + 1, ArrowUp: here - 1, Home: 0, End: rows.length - 1 }[event.key];
    if (target !== undefined) moveTo(target);
    else if (event.key === ' ') toggle(here);
    else if (event.key === 'Escape') setTicks(new Set());
    else return;
    event.preventDefault();
  }

  return (
    <Page title={t('place.subscriptions')} lead={t('subscriptions.lead')}>
      <ErrorCallout error={error} />
      {data?.total === 0 && (
        <Placeholder
          icon={Newspaper}
          title={t('subscriptions.emptyTitle')}
          lead={t('subscriptions.emptyBody')}
        />
      )}
      {rows.length > 0 && (
        <>
          <div className="choice-bar">
            <ChoiceBar onChoose={decide} />
            <div className="buttons">
              <Button look="link" onClick={ticked.length > 0 ? () => setTicks(new Set()) : tickAll}>
                {ticked.length > 0 ? t('list.clearSelection') : t('subscriptions.selectAll')}
              </Button>
              <strong role="status">
                {ticked.length > 0 && t('subscriptions.selected', { count: ticked.length })}
              </strong>
            </div>
          </div>
          <div
            ref={grid}
            className="card subscriptions"
            role="grid"
            tabIndex={0}
            aria-label={t('subscriptions.label')}
            aria-multiselectable
            aria-activedescendant={here < 0 ? undefined : `subscription-${here}`}
            onKeyDown={handleKey}
          >
            {rows.map((row, index) => (
              <SubscriptionRow
                key={keyOf(row)}
                id={`subscription-${index}`}
                subscription={row}
                showAccount={showAccount}
                current={index === here}
                ticked={ticks.has(keyOf(row))}
                onPoint={() => moveTo(index)}
                onTick={() => toggle(index)}
                onChoose={(choice) => void choose([row], choice)}
              />
            ))}
          </div>
        </>
      )}
      {hasMore && <Button onClick={() => setLimit(2 * limit)}>{t('subscriptions.more')}</Button>}
    </Page>
  );
}
