import { useQuery } from '@tanstack/react-query';
import { CloudOff, ImageOff, Paperclip } from 'lucide-react';
import { useEffect, useEffectEvent, useRef } from 'react';
import { create } from 'zustand';
import type { Rendering } from '../../shared/mail.ts';
import type { Reason } from '../../shared/model.ts';
import type { MessageDetail, MessageRow } from '../../shared/review.ts';
import { t } from '../../shared/text/index.ts';
import { Button } from '../controls/Button.tsx';
import { formatSize, unmasked } from '../format.ts';
import { carry } from '../state/carried.ts';
import { openDialog } from '../state/overlays.ts';
import { useOverview } from '../state/overview.ts';
import { request } from '../state/requests.ts';
import { highlightReasons } from './highlight.ts';
import { MailFrame } from './MailFrame.tsx';
import { webAddress } from './web-address.ts';

/** Mail that the cursor only passes over is not fetched. */
const LINGER_MS = 80;
/** Hostile mail can hold links by the thousand. */
const MOST_LINKS = 200;

const usePlainText = create(() => false);
carry('plain text', usePlainText.getState, (plain) => usePlainText.setState(plain, true));

function useBody({ id, accountId }: MessageRow) {
  const query = useQuery({
    queryKey: ['body', id],
    async queryFn({ signal }) {
      await new Promise((resolve) => setTimeout(resolve, LINGER_MS));
      signal.throwIfAborted();
      return request('body', { id });
    },
    staleTime: ({ state }) => (state.data?.complete ? Infinity : 0),
  });
  // A sync shows that the server is back, without a login of the reader's own.
  const lastSyncAt = useOverview().accounts.find((account) => account.id === accountId)?.lastSyncAt;
  const tryAgain = useEffectEvent(() => {
    if (query.isError || query.data?.complete === false) void query.refetch({ cancelRefetch: false });
  });
  useEffect(() => tryAgain(), [lastSyncAt]);
  return query;
}

function PlainText({ text, reasons }: { text: string; reasons: Reason[] }) {
  const element = useRef<HTMLDivElement>(null);
  useEffect(() => highlightReasons(element.current!, reasons), [text, reasons]);
  return (
    <div ref={element} className="plain-text" dir="auto">
      {text.trim() || <span className="hint">{t('reader.noText')}</span>}
    </div>
  );
}

function Attachments({ attachments }: Pick<Rendering, 'attachments'>) {
  if (!attachments.length) return null;
  return (
    <ul className="attachments" aria-label={t('reader.attachments')} title={t('reader.attachments')}>
      {attachments.map(({ name, type, size }, index) => (
        <li key={index}>
          <Paperclip />
          <span dir="ltr">{unmasked(name || type)}</span>
          <span className="hint">{formatSize(size)}</span>
        </li>
      ))}
    </ul>
  );
}

function Links({ links }: Pick<Rendering, 'links'>) {
  if (!links.length) return null;
  return (
    <details className="links">
      <summary>{t('reader.links', { count: links.length })}</summary>
      <ul>
        {links.slice(0, MOST_LINKS).map(({ text, url }, index) => (
          <li key={index}>
            <bdi>{text || url}</bdi>
            <Button look="link" title={url} onClick={() => openDialog({ kind: 'link', url })}>
              {webAddress(url)?.host ?? url}
            </Button>
          </li>
        ))}
      </ul>
    </details>
  );
}

/** Shows the stored text at once, and the whole message when its server has sent it. */
export function Body({ row, detail }: { row: MessageRow; detail: MessageDetail | undefined }) {
  const { data: body, isError } = useBody(row);
  const plain = usePlainText();
  const text = (body ?? detail)?.text;
  const reasons = detail?.explanation.reasons ?? [];
  if (text === undefined) return <p className="plain-text awaited">{row.snippet}</p>;
  const hasLook = text.trim() !== '' || body?.html?.includes('<img');
  return (
    <>
      {(isError || body?.complete === false) && (
        <p className="hint with-icon">
          <CloudOff />
          {t('reader.incomplete')}
        </p>
      )}
      {body && <Attachments attachments={body.attachments} />}
      {body?.html && (
        <div className="body-bar">
          <p className="hint with-icon">
            {body.blockedImages > 0 && (
              <>
                <ImageOff />
                {t('reader.blockedImages', { count: body.blockedImages })}
              </>
            )}
          </p>
          <div className="segments" role="group" aria-label={t('reader.format')}>
            {[false, true].map((choice) => (
              <button
                key={String(choice)}
                aria-pressed={plain === choice}
                onClick={() => usePlainText.setState(choice, true)}
              >
                {choice ? t('reader.text') : t('reader.html')}
              </button>
            ))}
          </div>
        </div>
      )}
      {body?.html && hasLook && !plain ? (
        <MailFrame html={body.html} reasons={reasons} />
      ) : (
        <PlainText text={text} reasons={reasons} />
      )}
      {body && <Links links={body.links} />}
    </>
  );
}
