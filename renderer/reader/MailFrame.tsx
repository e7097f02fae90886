import { useEffect, useRef, useState } from 'react';
import type { Reason } from '../../shared/model.ts';
import { t } from '../../shared/text/index.ts';
import { handleCommandKey } from '../state/commands.ts';
import { openDialog } from '../state/overlays.ts';
import { highlightReasons } from './highlight.ts';
import { webAddress } from './web-address.ts';

/** Mail sized in viewport units would otherwise grow with its frame for ever. Past this it scrolls inside. */
const TALLEST_PX = 30_000;

const HEAD = `<!doctype html>
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; img-src data:; form-action 'none'; base-uri 'none'">
<style>
  html { background: #fff; color: #1c1e24; font: 14px/1.55 system-ui, sans-serif; scrollbar-width: thin; }
  body { margin: 0; padding: 16px; display: flow-root; overflow-wrap: break-word; }
  img { max-width: 100%; }
  img:not([src]) { color: #626875; font-size: 12px; }
  pre { white-space: pre-wrap; }
  ::highlight(spam) { background: #ffdfe2; color: #8f1428; }
  ::highlight(good) { background: #d3f3df; color: #0d5531; }
</style>
<body>`;

/** The frame's elements belong to another window, so `instanceof Element` would deny them. */
const linkOf = (event: Event) => (event.target as Element).closest?.('a[href]')?.getAttribute('href') ?? null;

/**
 * The sandbox allows no script, form, pop-up or navigation. It shares the page's origin only so that the
 * page can size it, highlight words in it and catch its clicks and keys.
 */
export function MailFrame({ html, reasons }: { html: string; reasons: Reason[] }) {
  const frame = useRef<HTMLIFrameElement>(null);
  const [mail, setMail] = useState<Document | null>(null);
  const [pointedAt, setPointedAt] = useState<string | null>(null);

  useEffect(() => {
    if (!mail) return;
    const listening = new AbortController();
    const { signal } = listening;
    function checkLink(event: Event) {
      const url = linkOf(event);
      if (url === null) return;
      event.preventDefault();
      openDialog({ kind: 'link', url });
    }
    for (const type of ['click', 'auxclick']) mail.addEventListener(type, checkLink, { signal });
    for (const type of ['mouseover', 'focusin'])
      mail.addEventListener(type, (event) => setPointedAt(linkOf(event)), { signal });
    mail.addEventListener('keydown', handleCommandKey, { signal });

    const sizer = new ResizeObserver(() => {
      const scrollbar = (mail.defaultView?.innerHeight ?? 0) - mail.documentElement.clientHeight;
      frame.current?.style.setProperty(
        'height',
        `${Math.min(mail.body.scrollHeight + scrollbar + 1, TALLEST_PX)}px`,
      );
    });
    sizer.observe(mail.body);
    return () => {
      listening.abort();
      sizer.disconnect();
    };
  }, [mail]);

  useEffect(() => (mail ? highlightReasons(mail.body, reasons) : undefined), [mail, reasons]);

  const destination = pointedAt === null ? null : webAddress(pointedAt);
  return (
    <>
      <iframe
        ref={frame}
        className="mail-frame"
        title={t('reader.frame')}
        sandbox="allow-same-origin"
        srcDoc={HEAD + html}
        onLoad={(event) => setMail(event.currentTarget.contentDocument)}
        onMouseLeave={() => setPointedAt(null)}
      />
      {destination && (
        <p className="link-preview">
          <strong>{destination.host}</strong>
          {destination.pathname}
        </p>
      )}
    </>
  );
}
