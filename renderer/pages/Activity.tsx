import { CircleCheck, FolderInput, History, OctagonAlert } from 'lucide-react';
import { Fragment } from 'react';
import type { ActionCause, ActivityEntry } from '../../shared/review.ts';
import { t } from '../../shared/text/index.ts';
import { Button } from '../controls/Button.tsx';
import { Callout, ErrorCallout } from '../controls/Callout.tsx';
import { Pager } from '../controls/Pager.tsx';
import { Page, Placeholder } from '../controls/layout.tsx';
import { formatBriefly, formatMoment, subjectOf } from '../format.ts';
import { undo } from '../state/actions.ts';
import { useCarriedState } from '../state/carried.ts';
import { useAccountId, useShownAccounts } from '../state/overview.ts';
import { useAnswer } from '../state/requests.ts';

const PAGE_SIZE = 50;

const ICONS = { spam: OctagonAlert, good: CircleCheck, info: FolderInput };
const TONES: Record<ActionCause, keyof typeof ICONS> = {
  'marked-spam': 'spam',
  sorted: 'spam',
  'blocked-sender': 'spam',
  'accepted-spam': 'spam',
  'marked-good': 'good',
  rescued: 'good',
  'accepted-good': 'good',
  returned: 'good',
  'followed-junk': 'spam',
  filed: 'info',
  'filed-kind': 'info',
  'changed-kind': 'info',
  flood: 'info',
  unsure: 'info',
  settled: 'good',
  keep: 'info',
  later: 'info',
  stop: 'info',
  'changed-rule': 'info',
  'forgot-lesson': 'info',
  'learnt-lesson': 'info',
};

function Entry({ entry, inBatch }: { entry: ActivityEntry; inBatch: boolean }) {
  const { id, cause, at, account, fromAddress, fromFolder, toFolder, state, canUndo } = entry;
  const Icon = ICONS[TONES[cause]];
  const subject = subjectOf(entry);
  const route =
    fromFolder === toFolder ? t('activity.stayed', { folder: toFolder }) : `${fromFolder} → ${toFolder}`;
  return (
    <li className={`entry tone-${TONES[cause]}`} data-in-batch={inBatch}>
      <span className="emblem">
        <Icon />
      </span>
      <div className="entry-text">
        <p>
          <bdi>{subject}</bdi> <span className="hint">{fromAddress}</span>
        </p>
        <p className="hint">
          {t(`cause.${cause}`)} · {route} · {account}
        </p>
      </div>
      {state !== 'done' && <span className="tag">{t(`activity.${state}`)}</span>}
      <time className="hint" title={formatMoment(at)}>
        {formatBriefly(at)}
      </time>
      {canUndo && (
        <Button aria-label={t('activity.undo', { subject })} onClick={() => void undo({ entryId: id })}>
          {t('common.undo')}
        </Button>
      )}
    </li>
  );
}

/** Heads the entries of an action that took in several messages. */
function Batch({ entry: { actionId }, count }: { entry: ActivityEntry; count: number }) {
  return (
    <li className="entry">
      <strong className="entry-text">{t('activity.batch', { count })}</strong>
      <Button onClick={() => void undo({ actionId })}>{t('activity.undoBatch', { count })}</Button>
    </li>
  );
}

export default function Activity() {
  const [offset, setOffset] = useCarriedState('activity offset', 0);
  const { data, error } = useAnswer('activity', { accountId: useAccountId(), offset, limit: PAGE_SIZE });
  const { total = 0, entries = [], undoable = {} } = data ?? {};
  return (
    <Page title={t('place.activity')} lead={t('activity.lead')}>
      <ErrorCallout error={error} />
      {useShownAccounts().map(
        ({ id, address, leavesOriginals }) =>
          leavesOriginals && <Callout key={id}>{t('notice.leavesOriginals', { address })}</Callout>,
      )}
      {data?.total === 0 && (
        <Placeholder icon={History} title={t('activity.emptyTitle')} lead={t('activity.emptyBody')} />
      )}
      {entries.length > 0 && (
        <ul className="card entries">
          {entries.map((entry, place) => (
            <Fragment key={entry.id}>
              {entry.actionId !== entries[place - 1]?.actionId && undoable[entry.actionId] > 1 && (
                <Batch entry={entry} count={undoable[entry.actionId]} />
              )}
              <Entry entry={entry} inBatch={undoable[entry.actionId] > 1} />
            </Fragment>
          ))}
        </ul>
      )}
      {total > PAGE_SIZE && <Pager offset={offset} size={PAGE_SIZE} total={total} onChange={setOffset} />}
    </Page>
  );
}
