import { Copy } from 'lucide-react';
import { useEffect, useState } from 'react';
import { MOST_ROWS } from '../../shared/channels.ts';
import type { MessageRow } from '../../shared/review.ts';
import { t } from '../../shared/text/index.ts';
import { Button } from '../controls/Button.tsx';
import { ErrorCallout } from '../controls/Callout.tsx';
import { formatBriefly, subjectOf, unmasked } from '../format.ts';
import type { ListModel } from '../review/list-model.ts';
import { useAnswer } from '../state/requests.ts';

/** Few enough to leave the message itself in sight. */
const SHOWN_AT_FIRST = 4;

function Member({ member, onOpen }: { member: MessageRow; onOpen: () => void }) {
  const address = unmasked(member.fromAddress) || t('common.noSender');
  return (
    <li>
      <div>
        <p dir="ltr">{address}</p>
        <p className="hint">
          {formatBriefly(member.receivedAt)} · <bdi>{subjectOf(member)}</bdi>
        </p>
      </div>
      <Button look="link" aria-label={t('group.openOne', { address })} onClick={onOpen}>
        {t('group.open')}
      </Button>
    </li>
  );
}

/** The messages that the open row stands for. Any of them can be opened, and then decided, by itself. */
export function Members({ list, row: { ids } }: { list: ListModel; row: MessageRow }) {
  const [count, setCount] = useState(SHOWN_AT_FIRST);
  const { data: members, error } = useAnswer('rows', { ids: ids.slice(0, count) });
  useEffect(() => list.saw(members ?? []), [list, members]);
  const hidden = ids.length - count;
  return (
    <section className="members" aria-label={t('group.label')}>
      <p className="hint with-icon">
        <Copy />
        {t('group.lead', { count: ids.length })}
      </p>
      <ErrorCallout error={error} />
      <ul>
        {members?.map((member) => (
          <Member key={member.id} member={member} onOpen={() => list.openApart(member, members)} />
        ))}
      </ul>
      {hidden > 0 && count < MOST_ROWS && (
        <Button look="link" repeats onClick={() => setCount(Math.min(count * 5, MOST_ROWS))}>
          {t('group.more', { count: hidden })}
        </Button>
      )}
    </section>
  );
}
