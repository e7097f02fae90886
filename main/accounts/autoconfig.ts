import { DomUtils, parseDocument } from 'htmlparser2';
import type { ServerSettings } from '../../shared/accounts.ts';
import { hostName, type Address } from './address.ts';

const MAX_BYTES = 256 * 1024;
const MAX_REDIRECTS = 3;
const TIMEOUT_MS = 4000;
const SECURITY_OF_SOCKET_TYPE = new Map<string, ServerSettings['security']>([
  ['SSL', 'tls'],
  ['STARTTLS', 'starttls'],
]);

/** The best encrypted IMAP server that a Mail Autoconfig document offers. */
export function parseAutoconfig(xml: string, address: Address): ServerSettings | null {
  const placeholders: Record<string, string> = {
    '%EMAILADDRESS%': address.whole,
    '%EMAILLOCALPART%': address.localPart,
    '%EMAILDOMAIN%': address.domain,
  };
  const offers = DomUtils.getElementsByTagName('incomingServer', parseDocument(xml, { xmlMode: true }));
  const servers = offers.flatMap((offer): ServerSettings[] => {
    const field = (name: string) =>
      DomUtils.textContent(DomUtils.getElementsByTagName(name, offer.children, false, 1))
        .trim()
        .replace(/%[A-Z]+%/g, (placeholder) => placeholders[placeholder] ?? placeholder);
    const host = hostName(field('hostname'));
    const port = Number(field('port'));
    const security = SECURITY_OF_SOCKET_TYPE.get(field('socketType').toUpperCase());
    const user = field('username') || address.whole;
    const usable = Number.isInteger(port) && port > 0 && port < 65536 && /^\P{C}{1,320}$/u.test(user);
    return offer.attribs.type === 'imap' && host && security && usable
      ? [{ host, port, security, user }]
      : [];
  });
  return servers.find((server) => server.security === 'tls') ?? servers[0] ?? null;
}

async function readBounded(body: AsyncIterable<Uint8Array>): Promise<string | null> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of body) {
    size += chunk.length;
    if (size > MAX_BYTES) return null;
    chunks.push(chunk);
  }
  return Buffer.concat(chunks).toString();
}

/** Follows redirects itself, because one step through plain HTTP would let anyone choose the server. */
async function download(start: string, request: typeof fetch): Promise<string | null> {
  const signal = AbortSignal.timeout(TIMEOUT_MS);
  let url = new URL(start);
  for (let redirects = 0; redirects <= MAX_REDIRECTS && url.protocol === 'https:'; redirects++) {
    const response = await request(url, { redirect: 'manual', signal });
    if (response.ok) return response.body && readBounded(response.body);
    await response.body?.cancel();
    const location = response.headers.get('location');
    if (!location) break;
    url = new URL(location, url);
  }
  return null;
}

/** Null for any failure, since most domains publish nothing and answer in every possible way. */
export async function fetchAutoconfig(
  url: string,
  address: Address,
  request: typeof fetch,
): Promise<ServerSettings | null> {
  try {
    const xml = await download(url, request);
    return xml === null ? null : parseAutoconfig(xml, address);
  } catch {
    return null;
  }
}
