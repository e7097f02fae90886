import type { DisguisedLink } from '../../shared/mail.ts';
import { withoutInvisible } from './clean-text.ts';
import { organisationOf } from './domains.ts';

export interface Anchor {
  text: string;
  address: string;
}

const MAX_LINKS = 3;
const MAX_SHOWN = 300;
/** Words before an address, which Chinese does not set off by a space, and the stop after it. */
const AROUND_ADDRESS =
  /^[\p{L}\s,]+:?\s(?=https?:\/\/|www\.)|^[\p{Script=Han}，]+[:：]?\s*(?=[a-z\d])|[.,!。，！]$/giu;
/** Without a scheme, only endings that are not also those of files or words make a text an address. */
const SHOWN_ADDRESS =
  /^[<[(]?(?:https?:\/\/|(?=www\.)|(?=[^\s/]+\.(?:com|net|org|gov|edu|cn|uk|de|io|example|test)(?:\/|$)))([\p{L}\d-]+(?:\.[\p{L}\d-]+)+)(?:[/:?#]\S*)?[>\])]?$/iu;

/** Services that count clicks for those who send through them, or check links for those who receive. */
const TRACKERS = new Set(
  `list-manage.com mandrillapp.com sendgrid.net awstrack.me mailgun.org mjt.lu rs6.net pstmrk.it sparkpostmail.com
  spgo.io exct.net exacttarget.com pardot.com hubspotlinks.com hubspotemail.net klclick.com klclick1.com aweber.com
  createsend.com convertkit-mail.com sendibt2.com sendibt3.com sendibm1.com customeriomail.com intercom-mail.com
  mlsend.com substack.com beehiiv.com govdelivery.com mailtrack.io mixmax.com en25.com eloqua.com doubleclick.net
  sendcloud.net urldefense.com proofpoint.com mimecast.com mimecastprotect.com cudasvc.com`.split(/\s+/),
);
const TRACKING_HOST =
  /^(?:\w*click\w*|clk|links?|\w*track\w*|trk|redirect|url\d+|e?mail|news|newsletters?|go|[celrt]|em)\d*[.-]|\.safelinks\.protection\.outlook\.com$/;
/** A tracker has to tell messages apart, so its addresses hold a code. */
const CODE = /(?=[\w%-]*\d)[\w%-]{8,}/;

function isTracked({ hostname, pathname, search }: URL, shown: string): boolean {
  const rest = (pathname + search).toLowerCase().replace(/%2f/g, '/').replace(/%2e/g, '.');
  // Some of these services count as public endings, so their names are looked for in the host itself.
  if (TRACKERS.has(hostname.split('.').slice(-2).join('.'))) return true;
  const handsOn = [`//${shown}`, `//www.${shown}`, `=${shown}`].some((mark) => rest.includes(mark));
  return handsOn || (TRACKING_HOST.test(hostname) && CODE.test(rest));
}

function disguiseOf({ text, address }: Anchor): DisguisedLink | null {
  if (text.length > MAX_SHOWN || !text.includes('.')) return null;
  const written = SHOWN_ADDRESS.exec(withoutInvisible(text).trim().replace(AROUND_ADDRESS, ''))?.[1];
  const shown = written && URL.parse(`http://${written}`)?.hostname;
  const url = shown ? URL.parse(address) : null;
  if (!shown || !url || !/^https?:$/.test(url.protocol)) return null;
  if (organisationOf(shown) === organisationOf(url.hostname) || isTracked(url, shown)) return null;
  return { shown, target: url.hostname };
}

/** Links whose text is one site's address while they lead to another, click-tracking aside. One for each site. */
export function disguisedLinks(anchors: Anchor[]): DisguisedLink[] {
  const found = anchors.flatMap((anchor) => disguiseOf(anchor) ?? []);
  return [...new Map(found.map((link) => [organisationOf(link.shown), link])).values()].slice(0, MAX_LINKS);
}
