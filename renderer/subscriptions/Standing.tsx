import {
  type Choice,
  CHOICES,
  contactOf,
  isPreparedMessage,
  type Subscription,
} from '../../shared/subscriptions.ts';
import { t } from '../../shared/text/index.ts';
import { Button } from '../controls/Button.tsx';
import { describeLeaving, nameOf, openWayOut } from './choosing.ts';

interface Props {
  subscription: Subscription;
  /** Within a list, the keys and the bar above it serve the keyboard. */
  tabIndex?: number;
  onChoose: (choice: Choice) => void;
}

export function Choices({ subscription, tabIndex, onChoose }: Props) {
  return (
    <div
      className="segments"
      role="group"
      aria-label={t('subscriptions.choiceFor', { name: nameOf(subscription) })}
    >
      {CHOICES.map((choice) => (
        <button
          key={choice}
          tabIndex={tabIndex}
          title={t(`subscriptions.${choice}-hint`)}
          aria-pressed={subscription.choice === choice}
          onClick={(event) => event.detail < 2 && onChoose(choice)}
        >
          {t(`subscriptions.${choice}`)}
        </button>
      ))}
    </div>
  );
}

/** What has come of a choice. A request that was sent is told of even after the choice is undone. */
export function Outcome({ subscription }: Pick<Props, 'subscription'>) {
  const { choice, inInbox, sinceStop } = subscription;
  const leaving = (choice === 'stop' || subscription.leaving?.state === 'sent') && subscription.leaving;
  const left = choice !== null && choice !== 'keep' && inInbox > 0;
  if (!leaving && !left && !sinceStop) return null;
  return (
    <p className="outcome-of-choice hint">
      {sinceStop > 0 && (
        <span className="tag tone-unsure">{t('leaving.keptSending', { count: sinceStop })}</span>
      )}
      {left && <span className="tag">{t('subscriptions.stillInInbox', { count: inInbox })}</span>}
      {leaving && leaving.state !== 'opened' && <span>{describeLeaving(leaving)}</span>}
      {leaving && (leaving.state === 'to-open' || leaving.state === 'opened') && (
        <Button look="link" onClick={() => void openWayOut(subscription)}>
          {t(isPreparedMessage(leaving) ? 'leaving.openMessage' : 'leaving.openPage', {
            contact: contactOf(leaving),
          })}
        </Button>
      )}
    </p>
  );
}
