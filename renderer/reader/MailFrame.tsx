import { useEffect, useRef, useState } from 'react';
import type { Reason } from '../../shared/model.ts';
import { t } from '../../shared/text/index.ts';
import { handleCommandKey } from '../state/commands.ts';
import { openDialog } from '../state/overlays.ts';
import { restoreContrast } from './contrast.ts';
import { highlightReasons } from './highlight.ts';
import { webAddress } from './web-address.ts';

/** Wide mail is shrunk to fit down to this scale, and past it scrolls sideways. */
const SMALLEST_SCALE = 0.5;
const MARGIN_PX = 16;

const HEAD = `<!doctype html>
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; img-src data:; form-action 'none'; base-uri 'none'">
<style>
  html { background: #fff; color: #1c1e24; font: 14px/1.55 system-ui, sans-serif; overflow-y: hidden; scrollbar-width: thin; }
  body { margin: 0; padding: ${MARGIN_PX}px; display: flow-root; overflow-wrap: break-word; }
  img { max-width: 100%; }
  .left-out { padding: 1px 6px; border-radius: 4px; background: #80808022; color: #626875; font-size: 12px; line-height: 1.55; }
  .left-out:empty { display: inline-block; width: 12px; height: 16px; vertical-align: middle; }
  pre { white-space: pre-wrap; }
  ::highlight(spam) { background: #ffdfe2; color: #8f1428; }
  ::highlight(good) { background: #d3f3df; color: #0d5531; }
</style>
<body>`;

/** The frame's elements belong to another window, so `instanceof Element` would deny them. */
const linkOf = (event: Event) => (event.target as Element).closest?.('a[href]')?.getAttribute('href') ?? null;

/** Makes the frame as tall as its mail, so that the reading pane has the only scrollbar. */
function fit(frame: HTMLIFrameElement, { body, documentElement: page }: Document): void {
  body.style.zoom = '1';
  const { clientWidth, scrollWidth } = page;
  const scale =
    scrollWidth > clientWidth ? Math.max(SMALLEST_SCALE, clientWidth / (scrollWidth + MARGIN_PX)) : 1;
  body.style.zoom = String(scale);
  const scrollbar = frame.clientHeight - page.clientHeight;
  frame.style.height = `${Math.ceil(body.scrollHeight * scale) + scrollbar}px`;
}

/**
 * The sandbox allows no script, form, pop-up or navigation. It shares the page's origin only so that the
 * page can size it, highlight words in it and catch its clicks and keys.
 */
export function MailFrame({ html, reasons }: { html: string; reasons: Reason[] }) {
  const frame = useRef<HTMLIFrameElement>(null);
  const [mail, setMail] = useState<Document | null>(null);
  const [pointedAt, setPointedAt] = useState<string | null>(null);

  useEffect(() => {
    const element = frame.current;
    if (!mail || !element) return;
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
    // Keys do not leave a frame by themselves.
    function passOn(event: KeyboardEvent) {
      if (event.key === 'Escape')
        element?.dispatchEvent(new KeyboardEvent('keydown', { key: 'Escape', bubbles: true }));
      else handleCommandKey(event);
    }
    mail.addEventListener('keydown', passOn, { signal });

    // The pane is watched, not the mail, which could be styled to grow with its frame for ever.
    const sizer = new ResizeObserver(() => fit(element, mail));
    sizer.observe(element.parentElement!);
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
        style={{ visibility: mail ? undefined : 'hidden' }}
        title={t('reader.frame')}
        sandbox="allow-same-origin"
        srcDoc={HEAD + html}
        onLoad={({ currentTarget: { contentDocument } }) => {
          if (contentDocument) restoreContrast(contentDocument);
          setMail(contentDocument);
        }}
        onMouseLeave={() => setPointedAt(null)}
      />
      {pointedAt !== null && (
        <p className="link-preview">
          <strong>{destination?.host ?? pointedAt}</strong>
          {destination?.pathname}
        </p>
      )}
    </>
  );
}
