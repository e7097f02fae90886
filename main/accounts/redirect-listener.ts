import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';

const PAGE = `<!doctype html><meta charset="utf-8"><meta name="color-scheme" content="light dark"><title>Mailsift</title>
<body style="font: 1.1rem system-ui; text-align: center; margin-top: 30vh">
<p lang="en">You can close this tab and return to Mailsift.</p><p lang="zh-CN">可以关闭此页面并返回 Mailsift。</p>`;

export interface RedirectListener {
  port: number;
  /** The parameters that the browser brought back, or null once the wait is cancelled or over. */
  arrival: Promise<URLSearchParams | null>;
  close(): void;
}

/** Listens on loopback for the browser's return. Requests without the right state change nothing. */
export async function listenForRedirect(
  state: string,
  cancel: AbortSignal,
  timeoutMs: number,
): Promise<RedirectListener> {
  const { promise: arrival, resolve } = Promise.withResolvers<URLSearchParams | null>();
  const server = createServer((request, response) => {
    const parameters = URL.parse(request.url ?? '', 'http://localhost')?.searchParams;
    if (parameters?.get('state') !== state) return void response.writeHead(404).end();
    response.writeHead(200, {
      'content-type': 'text/html',
      'cache-control': 'no-store',
      connection: 'close',
    });
    response.end(PAGE, () => resolve(parameters));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const giveUp = () => resolve(null);
  const timer = setTimeout(giveUp, timeoutMs);
  if (cancel.aborted) giveUp();
  cancel.addEventListener('abort', giveUp);
  return {
    port: (server.address() as AddressInfo).port,
    arrival,
    close() {
      clearTimeout(timer);
      server.close().closeAllConnections();
    },
  };
}
