import { useMutation } from '@tanstack/react-query';
import { Ban, Check, UserRound, X } from 'lucide-react';
import { useState } from 'react';
import type { SenderRule } from '../../shared/settings.ts';
import { t } from '../../shared/text/index.ts';
import { Button, IconButton } from '../controls/Button.tsx';
import { ErrorCallout } from '../controls/Callout.tsx';
import { AccountField, TextField } from '../controls/fields.tsx';
import { Card } from '../controls/layout.tsx';
import { act, announce } from '../state/actions.ts';
import { useOverview } from '../state/overview.ts';
import { refreshAll, request, useAnswer } from '../state/requests.ts';

/** Years of sent mail make thousands of allowed senders. */
const MOST_SHOWN = 50;

function SenderList({ kind, rules }: { kind: SenderRule['kind']; rules: SenderRule[] }) {
  const { accounts } = useOverview();
  const listed = rules
    .filter((rule) => rule.kind === kind)
    .sort((a, b) => Number(a.origin === 'sent') - Number(b.origin === 'sent'));
  return (
    <Card
      title={t(`senders.list-${kind}`)}
      lead={listed.length === 0 ? t('senders.none') : t(`senders.lead-${kind}`)}
    >
      {listed.length > 0 && (
        <ul className="entries">
          {listed.slice(0, MOST_SHOWN).map(({ id, pattern, spelling, origin, accountId }) => (
            <li key={id} className="entry">
              <div className="entry-text">
                <p title={pattern}>
                  {spelling} {spelling !== pattern && <span className="hint">{pattern}</span>}
                </p>
                <p className="hint">
                  {t(`senders.${kind === 'own' && origin === 'sent' ? 'sentFrom' : origin}`)} ·{' '}
                  {accounts.find((account) => account.id === accountId)?.address ?? t('common.allAccounts')}
                </p>
              </div>
              <IconButton
                icon={X}
                label={t('senders.remove', { pattern: spelling })}
                onClick={() => void act('removeSender', { id })}
              />
            </li>
          ))}
        </ul>
      )}
      {listed.length > MOST_SHOWN && (
        <p className="hint">{t('senders.more', { count: listed.length - MOST_SHOWN })}</p>
      )}
    </Card>
  );
}

export function SenderSettings() {
  const [typed, setTyped] = useState('');
  const [accountId, setAccountId] = useState<number | null>(null);
  const { data: rules = [], error } = useAnswer('senders');
  const pattern = typed.trim().toLowerCase();
  const add = useMutation({
    mutationFn: (kind: SenderRule['kind']) => request('addSender', { accountId, pattern, kind }),
    async onSuccess(action) {
      announce(action);
      await refreshAll();
      setTyped('');
    },
  });
  const matching = rules.filter((rule) => rule.pattern.includes(pattern) || rule.spelling.includes(pattern));
  return (
    <>
      <div className="card">
        <p className="hint">{t('senders.lead')}</p>
        <form
          className="sender-form"
          onSubmit={(event) => {
            event.preventDefault();
            add.mutate('allow');
          }}
        >
          <TextField
            label={t('senders.pattern')}
            value={typed}
            onChange={setTyped}
            placeholder="example.com"
          />
          <AccountField label={t('common.account')} value={accountId} onChange={setAccountId} />
          <Button className="tone-good" icon={Check} disabled={!pattern} type="submit">
            {t('senders.allow')}
          </Button>
          <Button className="tone-spam" icon={Ban} disabled={!pattern} onClick={() => add.mutate('block')}>
            {t('senders.block')}
          </Button>
          <Button icon={UserRound} disabled={!pattern} onClick={() => add.mutate('own')}>
            {t('senders.own')}
          </Button>
        </form>
        <ErrorCallout error={add.error ?? error} />
      </div>
      <div className="columns">
        <SenderList kind="allow" rules={matching} />
        <SenderList kind="block" rules={matching} />
      </div>
      <SenderList kind="own" rules={matching} />
    </>
  );
}
