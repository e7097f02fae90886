import { memo, type MouseEvent } from 'react';
import type { MessageRow } from '../../shared/review.ts';
import { t } from '../../shared/text/index.ts';
import { belongsTo, usualVerdictIn, type View } from '../../shared/views.ts';
import { AccountDot } from '../controls/marks.tsx';
import { formatBriefly, senderOf, subjectOf, unmasked } from '../format.ts';
import type { ListModel } from './list-model.ts';
import { previewOf } from './preview.ts';

export const ROW_HEIGHT = 80;

export const rowElementId = (row: MessageRow): string => `message-${row.id}`;

const viewOf = (row: MessageRow) =>
  (['unsure', 'spam', 'rescue'] as const).find((view) => belongsTo(view, row)) ?? 'inbox';

function placeOf({ folder, serverFolder, inJunk }: MessageRow): string {
  if (folder !== serverFolder) return t('list.goingTo', { folder });
  return t(inJunk ? 'list.inJunk' : 'list.inInbox');
}

/** Where a search's hit lies: its view, and its folder where the view does not tell. */
function Whereabouts({ row }: { row: MessageRow }) {
  const view = viewOf(row);
  return (
    <>
      {row.fresh && <span className="tag tone-info">{t('list.fresh')}</span>}
      {view !== 'inbox' && <span className={`tag tone-${row.verdict}`}>{t(`place.${view}`)}</span>}
      <span className="tag">{placeOf(row)}</span>
    </>
  );
}

function Tags({ row, view, ticked }: { row: MessageRow; view: View; ticked: number }) {
  const count = row.ids.length;
  return (
    <>
      {row.basis === 'impostor' && <span className="tag tone-spam">{t('warning.tag')}</span>}
      {row.likelyMistake && view === 'rescue' && (
        <span className="tag tone-info">{t('list.likelyMistake')}</span>
      )}
      {row.urgent && view !== 'spam' && <span className="tag tone-spam">{t('list.urgent')}</span>}
      {row.fresh && view === 'spam' && <span className="tag tone-info">{t('list.fresh')}</span>}
      {!row.inJunk && view === 'spam' && <span className="tag">{t('list.inInbox')}</span>}
      {row.verdict !== usualVerdictIn(view) && (
        <span className={`tag tone-${row.verdict}`}>{t(`verdict.${row.verdict}`)}</span>
      )}
      {row.category && view === 'inbox' && <span className="tag">{row.category}</span>}
      {count > 1 && (
        <span className="tag">
          {ticked % count ? t('list.partlySelected', { ticked, count }) : t('list.alike', { count })}
        </span>
      )}
    </>
  );
}

interface Props {
  list: ListModel;
  row: MessageRow;
  index: number;
  view: View | null;
  showAccount: boolean;
  current: boolean;
  /** How many of its messages are ticked. */
  ticked: number;
}

export const Row = memo(function Row({ list, row, index, view, showAccount, current, ticked }: Props) {
  const selected = ticked === row.ids.length;
  function choose(event: MouseEvent) {
    // The first click of two may have brought another row under the pointer.
    if (event.detail > 1) return;
    if (event.shiftKey) return void list.tickThrough(index);
    if (event.ctrlKey || event.metaKey) return tick(event);
    list.moveTo(index);
  }
  /** Unticking opens nothing, so that the keys still mean the ticks that are left. */
  function tick(event: MouseEvent) {
    if (event.shiftKey) return void list.tickThrough(index);
    list.toggle(row);
    if (!selected) list.moveTo(index);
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
          ref={(box) => void (box && (box.indeterminate = ticked > 0 && !selected))}
          readOnly
          onFocus={(event) => event.target.closest<HTMLElement>('[role=grid]')?.focus()}
        />
      </div>
      <div className="row-content" role="gridcell" onClick={choose}>
        <div className="row-line">
          {row.unread && <span className="visually-hidden">{t('list.unread')}</span>}
          <bdi className="row-sender">{senderOf(row)}</bdi>
          <span className="row-address">
            {row.fromName.trim() && <bdi dir="ltr">{unmasked(row.fromAddress)}</bdi>}
          </span>
          {showAccount && <AccountDot accountId={row.accountId} address={row.account} />}
          <time>{formatBriefly(row.receivedAt)}</time>
        </div>
        <div className="row-line">
          <bdi className="row-subject">{subject}</bdi>
        </div>
        <div className="row-line">
          <bdi className="row-snippet">{previewOf(row)}</bdi>
          {view ? <Tags row={row} view={view} ticked={ticked} /> : <Whereabouts row={row} />}
        </div>
      </div>
    </div>
  );
});
