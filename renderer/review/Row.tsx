import { memo, type MouseEvent } from 'react';
import type { MessageRow, View } from '../../shared/review.ts';
import { t } from '../../shared/text/index.ts';
import { AccountDot } from '../controls/marks.tsx';
import { formatBriefly, senderOf, subjectOf } from '../format.ts';
import type { ListModel } from './list-model.ts';

export const ROW_HEIGHT = 80;

export const rowElementId = (row: MessageRow): string => `message-${row.id}`;

/** The verdict that goes without saying in each view. */
const EXPECTED = {
  unsure: 'unsure',
  spam: 'spam',
  rescue: 'good',
  inbox: 'good',
  category: 'good',
  'found-spam': 'spam',
  'found-good': 'good',
} as const;

function Tags({ row, view }: { row: MessageRow; view: View }) {
  return (
    <>
      {row.urgent && view !== 'spam' && <span className="tag tone-spam">{t('list.urgent')}</span>}
      {row.fresh && view === 'spam' && <span className="tag tone-info">{t('list.fresh')}</span>}
      {!row.inJunk && view === 'spam' && <span className="tag">{t('list.inInbox')}</span>}
      {row.verdict !== EXPECTED[view] && (
        <span className={`tag tone-${row.verdict}`}>{t(`verdict.${row.verdict}`)}</span>
      )}
      {row.category && view === 'inbox' && <span className="tag">{row.category}</span>}
      {row.ids.length > 1 && <span className="tag">{t('list.alike', { count: row.ids.length })}</span>}
    </>
  );
}

interface Props {
  list: ListModel;
  row: MessageRow;
  index: number;
  view: View;
  showAccount: boolean;
  current: boolean;
  selected: boolean;
}

export const Row = memo(function Row({ list, row, index, view, showAccount, current, selected }: Props) {
  function choose(event: MouseEvent) {
    if (event.shiftKey) return void list.selectThrough(index);
    if (event.ctrlKey || event.metaKey) list.toggle(row);
    void list.moveTo(index);
  }
  function tick(event: MouseEvent) {
    if (!event.shiftKey) list.toggle(row);
    void (event.shiftKey ? list.selectThrough(index) : list.moveTo(index));
  }
  const subject = subjectOf(row);
  return (
    <div
      id={rowElementId(row)}
      className={row.unread ? 'row unread' : 'row'}
      role="row"
      aria-rowindex={index + 1}
      aria-selected={selected}
      aria-current={current || undefined}
      style={{ top: index * ROW_HEIGHT, height: ROW_HEIGHT }}
    >
      <div className="row-tick" role="gridcell" onClick={tick}>
        <input
          type="checkbox"
          tabIndex={-1}
          aria-label={t('list.select', { subject })}
          checked={selected}
          readOnly
          onFocus={(event) => event.target.closest<HTMLElement>('[role=grid]')?.focus()}
        />
      </div>
      <div className="row-content" role="gridcell" onClick={choose}>
        <div className="row-line">
          {row.unread && <span className="visually-hidden">{t('list.unread')}</span>}
          <bdi className="row-sender">{senderOf(row)}</bdi>
          {showAccount && <AccountDot accountId={row.accountId} address={row.account} />}
          <time>{formatBriefly(row.receivedAt)}</time>
        </div>
        <div className="row-line">
          <bdi className="row-subject">{subject}</bdi>
        </div>
        <div className="row-line">
          <bdi className="row-snippet">{row.snippet}</bdi>
          <Tags row={row} view={view} />
        </div>
      </div>
    </div>
  );
});
