import { Waves } from 'lucide-react';
import type { AccountStatus } from '../../shared/accounts.ts';
import { type Flood, FLOOD_FOLDER } from '../../shared/floods.ts';
import { t } from '../../shared/text/index.ts';
import { Button } from '../controls/Button.tsx';
import { Callout } from '../controls/Callout.tsx';
import { formatBriefly, subjectOf, unmasked } from '../format.ts';
import { announce, perform } from '../state/actions.ts';
import { useAnswer } from '../state/requests.ts';

export function FloodNotice({
  account: { id: accountId, address },
  flood,
}: {
  account: AccountStatus;
  flood: Flood;
}) {
  const { data: companions } = useAnswer('floodCompanions', { accountId });
  const answer = (aside: boolean) => () => void perform('answerFlood', { accountId, aside }).then(announce);
  const actions = (
    <>
      <Button onClick={answer(false)}>{flood.inInbox > 0 ? t('flood.keep') : t('common.close')}</Button>
      {flood.inInbox > 0 && (
        <Button onClick={answer(true)}>
          {t('flood.setAside', { count: flood.inInbox, folder: FLOOD_FOLDER })}
        </Button>
      )}
    </>
  );
  return (
    <Callout tone="unsure" icon={Waves} role="alert" actions={actions}>
      <strong>{address}</strong> {t('flood.noticed', { count: flood.count })}{' '}
      {companions && (companions.length > 0 ? t('flood.companions') : t('flood.noCompanions'))}
      {companions && companions.length > 0 && (
        <ul className="flood-companions" tabIndex={0} aria-label={t('flood.companionsLabel')}>
          {companions.map((mail) => (
            <li key={mail.id}>
              <bdi>{subjectOf(mail)}</bdi>{' '}
              <span className="hint">
                {unmasked(mail.fromAddress)} · {mail.folder} · {formatBriefly(mail.receivedAt)}
              </span>
            </li>
          ))}
        </ul>
      )}
    </Callout>
  );
}
