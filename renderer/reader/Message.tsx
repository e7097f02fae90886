import { useMutation } from '@tanstack/react-query';
import { BadgeCheck, BellOff, FolderInput, ShieldAlert } from 'lucide-react';
import { create } from 'zustand';
import { warningText } from '../../shared/grounds.ts';
import { reportOf } from '../../shared/problem.ts';
import type { MessageDetail, MessageRow } from '../../shared/review.ts';
import { t } from '../../shared/text/index.ts';
import { Button } from '../controls/Button.tsx';
import { Callout, ErrorCallout } from '../controls/Callout.tsx';
import { formatMoment, subjectOf, unmasked } from '../format.ts';
import type { Open } from '../review/desk.ts';
import type { ListModel } from '../review/list-model.ts';
import { carry } from '../state/carried.ts';
import { showToast } from '../state/overlays.ts';
import { request, useAnswer } from '../state/requests.ts';
import { Body } from './Body.tsx';
import { Changes } from './Changes.tsx';
import { Members } from './Members.tsx';
import { Sender } from './Sender.tsx';
import { Why } from './Why.tsx';

function Heading({ row }: { row: MessageRow }) {
  const address = unmasked(row.fromAddress);
  return (
    <header className="message-heading">
      <h2>
        <bdi>{subjectOf(row)}</bdi>
      </h2>
      <span className="avatar" aria-hidden>
        {/[\p{L}\p{N}]/u.exec(row.fromName + address)?.[0] ?? '?'}
      </span>
      <p className="message-sender">
        {row.fromName && <bdi>{row.fromName}</bdi>}{' '}
        <span dir="ltr">{address || (row.fromName ? t('reader.noAddress') : t('common.noSender'))}</span>{' '}
        {row.authentication === 'pass' && (
          <BadgeCheck role="img" aria-label={t('reader.authenticated')}>
            <title>{t('reader.authenticated')}</title>
          </BadgeCheck>
        )}
      </p>
      <p className="hint">
        {formatMoment(row.receivedAt)} · {row.serverFolder} · {row.account}
      </p>
    </header>
  );
}

/** Outlives the reading pane, so that coming back to a message does not offer its request again. */
const useUnsubscribed = create<Record<string, boolean>>(() => ({}));
carry('unsubscribed', useUnsubscribed.getState, (sent) => useUnsubscribed.setState(sent));

function Unsubscribe({ row: { id, account }, host }: { row: MessageRow; host: string }) {
  const key = `${account} ${id}`;
  const sent = useUnsubscribed((unsubscribed) => unsubscribed[key]);
  const { mutate, isPending } = useMutation({
    mutationFn: () => request('unsubscribe', { id }),
    onSuccess() {
      useUnsubscribed.setState({ [key]: true });
      showToast({ text: t('reader.unsubscribed', { host }) });
    },
    onError: (error) => showToast({ problem: reportOf(error) }),
  });
  return (
    <>
      <Button icon={BellOff} busy={isPending} disabled={sent} onClick={() => mutate()}>
        {t('reader.unsubscribe')}
      </Button>
      <span className="hint">
        {sent ? t('reader.unsubscribed', { host }) : t('reader.unsubscribeHint', { host })}
      </span>
    </>
  );
}

function Offers({
  row,
  detail: { unsubscribeHost },
  onFile,
}: {
  row: MessageRow;
  detail: MessageDetail;
  onFile: () => void;
}) {
  const folder = row.category !== row.folder && row.category;
  if (!folder && !unsubscribeHost) return null;
  return (
    <div className="buttons">
      {folder && (
        <Button icon={FolderInput} onClick={onFile}>
          {t('reader.file', { folder })}
        </Button>
      )}
      {unsubscribeHost && <Unsubscribe row={row} host={unsubscribeHost} />}
    </div>
  );
}

export function Message({ list, open }: { list: ListModel; open: Open }) {
  const { row } = open;
  const gone = open.standing === 'gone';
  const { data: detail, error } = useAnswer('message', { id: row.id });
  const signs = (detail?.row ?? row).warnings;
  const warnings = [
    ...signs.map((sign) => unmasked(warningText(sign))),
    ...(row.authentication === 'fail' && !signs.some(({ kind }) => kind === 'failed-authentication')
      ? [t('reader.authenticationFailed')]
      : []),
  ];
  return (
    <>
      <Heading row={row} />
      <Changes open={open} />
      {warnings.length > 0 && (
        <Callout tone="spam" icon={ShieldAlert}>
          {warnings.map((warning) => (
            <p key={warning}>{warning}</p>
          ))}
        </Callout>
      )}
      {row.ids.length > 1 && <Members list={list} row={row} />}
      {!gone && <ErrorCallout error={error} />}
      {(detail || !error) && <Why row={row} detail={detail} />}
      {detail && !gone && <Sender row={detail.row} history={detail.history} />}
      {detail && !gone && <Offers row={row} detail={detail} onFile={() => void list.file()} />}
      <Body row={row} detail={detail} />
    </>
  );
}
