import { Newspaper } from 'lucide-react';
import { t } from '../../shared/text/index.ts';
import { Button } from '../controls/Button.tsx';
import { formatNumber } from '../format.ts';
import { goTo } from '../state/navigation.ts';
import { useAnswer } from '../state/requests.ts';

/** First look's offer of the Subscriptions view. */
export function SubscriptionsFound({ accountId }: { accountId: number }) {
  const count = useAnswer('subscriptions', { accountId, limit: 0 }).data?.undecidedMail;
  if (!count) return null;
  return (
    <div className="finding tone-info" role="group" aria-label={t('subscriptions.found')}>
      <span className="emblem">
        <Newspaper />
      </span>
      <p>
        <strong>{formatNumber(count)}</strong> {t('subscriptions.found')}
      </p>
      <Button onClick={() => goTo('subscriptions')}>{t('subscriptions.clear')}</Button>
    </div>
  );
}
