import type { Digest, Rendering } from '../../shared/mail.ts';

const LEAVING_LINK = /unsubscribe|opt.out|退[订訂]|取消[订訂][阅閱]/i;
const ONE_ADDRESS = /^[\w.+=-]{1,200}@[a-z\d.-]{1,200}$/i;

function pageAt(address: string): URL | null {
  const url = URL.parse(address);
  return url && /^https?:$/.test(url.protocol) && !url.username && !url.password ? url : null;
}

/** One recipient, a subject and a text. Mail programs obey more, such as `bcc` and `attach`. */
function messageTo(address: string): URL | null {
  // In this kind of address a plus is itself, and not a space.
  const url = URL.parse(address.replaceAll('+', '%2B'));
  const recipient = new URLSearchParams(`to=${url?.pathname}`).get('to') ?? '';
  if (url?.protocol !== 'mailto:' || !ONE_ADDRESS.test(recipient)) return null;
  const fields = new Map([...url.searchParams].map(([name, value]) => [name.toLowerCase(), value]));
  const field = (name: string) =>
    `${name}=${encodeURIComponent((fields.get(name) ?? 'unsubscribe').replace(/\p{Cc}/gu, ' '))}`;
  return new URL(`mailto:${recipient}?${field('subject')}&${field('body')}`);
}

/** The pages that a message's List-Unsubscribe header offers, and then the messages. */
export function waysOutOf({ headers }: Digest): URL[] {
  const header = headers.find(([name]) => name === 'list-unsubscribe')?.[1] ?? '';
  // An address that was cut off has lost its closing bracket.
  const addresses = [...header.replace(/\s+/g, '').matchAll(/<([^<>]+)>/g)].map(([, address]) => address);
  return [...addresses.map(pageAt), ...addresses.map(messageTo)].filter((url) => url !== null);
}

/** The pages that links in a message's text offer, the last first. */
export function linksOutOf({ links }: Rendering): URL[] {
  return links
    .flatMap(({ text, url }) => (LEAVING_LINK.test(`${text} ${url}`) && pageAt(url)) || [])
    .reverse();
}
