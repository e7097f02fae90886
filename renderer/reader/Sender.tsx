import { groundsCountMail } from '../../shared/grounds.ts';
import { type Kind, KINDS } from '../../shared/kinds.ts';
import type { MessageRow } from '../../shared/review.ts';
import type { SenderHistory } from '../../shared/sender-history.ts';
import { searchForSender, type SenderDetail } from '../../shared/subscriptions.ts';
import { t } from '../../shared/text/index.ts';
import { Button } from '../controls/Button.tsx';
import { unmasked } from '../format.ts';
import { act } from '../state/actions.ts';
import { goTo } from '../state/navigation.ts';
import { amendToast } from '../state/overlays.ts';
import { useAnswer } from '../state/requests.ts';
import { choose } from '../subscriptions/choosing.ts';
import { Choices, Outcome } from '../subscriptions/Standing.tsx';

interface Props {
  row: MessageRow;
  sender: SenderDetail;
}

function KindChoice({ row, sender: { foundKind, senderKind } }: Props) {
  const correct = (kind: Kind, forSender: boolean) =>
    void act('correctKind', { ids: [row.id], kind, forSender });
  return (
    <>
      <select
        aria-label={t('kind.label')}
        value={row.kind}
        onChange={({ target }) => correct(KINDS[target.selectedIndex], false)}
      >
        {KINDS.map((kind) => (
          <option key={kind} value={kind}>
            {t(`kind.one-${kind}`)}
          </option>
        ))}
      </select>
      {row.fromAddress && row.kind !== (senderKind ?? foundKind) && (
        <Button look="link" onClick={() => correct(row.kind, true)}>
          {t('kind.forSender')}
        </Button>
      )}
    </>
  );
}

/** Pressing the rule that stands takes it away. */
function Rules({ row: { accountId, fromAddress }, sender: { rule } }: Props) {
  async function press(kind: 'allow' | 'block') {
    const removes = rule?.kind === kind;
    const action = await (removes
      ? act('removeSender', { id: rule.id })
      : act('addSender', { accountId, pattern: fromAddress, kind }));
    const text = t(`sender.done-${removes ? 'removed' : kind}`, { address: unmasked(fromAddress) });
    if (action) amendToast(action.id, { text });
  }
  return (
    <div className="segments">
      {(['allow', 'block'] as const).map((kind) => (
        <button
          key={kind}
          aria-pressed={rule?.kind === kind}
          onClick={(event) => event.detail < 2 && void press(kind)}
        >
          {t(`sender.${kind}`)}
        </button>
      ))}
    </div>
  );
}

/** What the reasons leave out of the sender's history, and all that can be decided about them. */
export function Sender({ row, history }: { row: MessageRow; history: SenderHistory }) {
  const { data: sender } = useAnswer('senderOf', { id: row.id });
  const { received: count, read: opened } = history;
  // A forged message must not offer choices about the sender whose name it took.
  const isTheirs = row.fromAddress !== '' && row.authentication !== 'fail';
  const isChosen = Boolean(sender?.subscription?.choice);
  const subscription = isTheirs && (row.verdict !== 'spam' || isChosen) && sender?.subscription;
  return (
    <section className="sender" aria-label={t('sender.label')}>
      {isTheirs && (
        <div className="buttons">
          {!groundsCountMail(history) && (
            <span>{opened > 0 ? t('sender.some', { count, opened }) : t('sender.none', { count })}</span>
          )}
          <Button look="link" onClick={() => goTo('inbox', { search: searchForSender(row.fromAddress) })}>
            {t('sender.all')}
          </Button>
        </div>
      )}
      <div className="buttons">
        {subscription && (
          <Choices subscription={subscription} onChoose={(choice) => void choose([subscription], choice)} />
        )}
        {sender && isTheirs && <Rules row={row} sender={sender} />}
        {sender && <KindChoice row={row} sender={sender} />}
      </div>
      {subscription && <Outcome subscription={subscription} />}
    </section>
  );
}
