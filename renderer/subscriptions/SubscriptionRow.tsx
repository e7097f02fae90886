import { useEffect, useRef } from 'react';
import type { Choice, Subscription } from '../../shared/subscriptions.ts';
import { t } from '../../shared/text/index.ts';
import { AccountDot } from '../controls/marks.tsx';
import { formatBriefly, formatPercent, subjectOf, unmasked } from '../format.ts';
import { nameOf } from './choosing.ts';
import { Choices, Outcome } from './Standing.tsx';

const DAY_MS = 86_400_000;

function howOften({ messages, firstAt, latestAt }: Subscription): string {
  const days = (latestAt - firstAt) / DAY_MS;
  if (days < 1) return t(messages > 1 ? 'subscriptions.oneDay' : 'subscriptions.once');
  const gap = days / (messages - 1);
  if (gap < 1.2) return t('subscriptions.daily');
  if (gap < 4.6) return t('subscriptions.aWeek', { times: Math.round(7 / gap) });
  if (gap < 9) return t('subscriptions.weekly');
  if (gap < 20) return t('subscriptions.aMonth', { times: Math.round(30 / gap) });
  return t(gap < 45 ? 'subscriptions.monthly' : 'subscriptions.seldom');
}

function shareOpened({ messages, unread }: Subscription): string {
  if (unread === messages) return t('subscriptions.noneOpened');
  return t('subscriptions.opened', { percent: formatPercent(Math.max(0.01, 1 - unread / messages)) });
}

interface Props {
  id: string;
  subscription: Subscription;
  showAccount: boolean;
  current: boolean;
  ticked: boolean;
  onPoint: () => void;
  onTick: () => void;
  onChoose: (choice: Choice) => void;
}

export function SubscriptionRow({
  id,
  subscription,
  showAccount,
  current,
  ticked,
  onPoint,
  onTick,
  onChoose,
}: Props) {
  const { accountId, account, sender, messages, latestAt, latestSubject } = subscription;
  const name = nameOf(subscription);
  const element = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (current) element.current?.scrollIntoView({ block: 'nearest' });
  }, [current]);
  return (
    <div
      ref={element}
      id={id}
      className="subscription"
      role="row"
      aria-selected={ticked}
      aria-current={current || undefined}
    >
      <label role="gridcell">
        <input
          type="checkbox"
          tabIndex={-1}
          aria-label={t('subscriptions.select', { name })}
          checked={ticked}
          onChange={onTick}
        />
      </label>
      <div className="subscription-sender" role="gridcell" onClick={onPoint}>
        <p>
          <bdi>{name}</bdi> {showAccount && <AccountDot accountId={accountId} address={account} />}{' '}
          <span className="hint">{unmasked(sender)}</span>
        </p>
        <p className="hint">
          <time>{formatBriefly(latestAt)}</time> · <bdi>{subjectOf({ subject: latestSubject })}</bdi>
        </p>
        <Outcome subscription={subscription} />
      </div>
      <div className="subscription-figures" role="gridcell" onClick={onPoint}>
        <p>{t('subscriptions.messages', { count: messages })}</p>
        <p className="hint">
          {howOften(subscription)} · {shareOpened(subscription)}
        </p>
      </div>
      <div role="gridcell">
        <Choices subscription={subscription} tabIndex={-1} onChoose={onChoose} />
      </div>
    </div>
  );
}
