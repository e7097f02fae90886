import type { Authentication, DisguisedLink } from '../../../shared/mail.ts';
import type { Warning } from '../../../shared/warnings.ts';
import { domainOf, organisationOf } from '../domains.ts';
import { isFreeMail } from '../free-mail.ts';
import { type Acquaintance, type Circle, isFirmsName, isKnown, organisationAt } from './circle.ts';
import { labelOf } from './look-alike-domains.ts';
import { addressesIn, keysWithin, namesItsCarrier } from './names.ts';
import { areOneFirms, isShortener } from './well-known.ts';

/** What a message says of who sent it. */
export interface Appearance {
  fromName: string;
  fromAddress: string;
  authentication: Authentication;
  /** The mailing list that it came through; empty if none. */
  list: string;
  disguisedLinks: DisguisedLink[];
}

/** An address whose mail has been kept this often is somebody's second one. */
const KEPT_WHEN_SETTLED = 3;
/** The desks from which a service writes in its users' names. */
const SERVICE_DESK = /no-?reply|notif|invit|messag|comment|share|calendar|jira|bounce/;
/** Endings under which a firm is likely to hold its own name. */
const USUAL_ENDING = /\.(?:com|net|org|[a-z]{2})$/;

/** What the account has seen of the message's own sender, if anything. */
type Sender = Acquaintance | undefined;

function isSettled(sender: Sender): boolean {
  return sender?.tie === 'own' || sender?.tie === 'vouched' || (sender?.kept ?? 0) >= KEPT_WHEN_SETTLED;
}

function isFromKnownFirm({ organisations }: Circle, address: string): boolean {
  const organisation = organisationAt(address);
  return organisations.has(organisation) && !isFreeMail(organisation);
}

/** The first of two to be known is the real one. */
function cameFirst(since: number | undefined, senderSince: number | undefined): boolean {
  return since !== undefined && (senderSince === undefined || since <= senderSince);
}

/** Whether mail comes from another of the domains of the firm that has this one. */
function isFromSisterOf(organisation: string, { fromAddress, authentication }: Appearance): boolean {
  return authentication !== 'fail' && areOneFirms(organisationAt(fromAddress), organisation);
}

function isRelated(mail: Appearance, bearer: string, key: string): boolean {
  if (isFreeMail(domainOf(mail.fromAddress))) return false;
  const [one, other] = [organisationAt(mail.fromAddress), organisationAt(bearer)];
  if (one === other || isFromSisterOf(other, mail)) return true;
  return labelOf(one) === labelOf(other) && USUAL_ENDING.test(one) && isFirmsName(key, bearer);
}

function borrowedName(circle: Circle, mail: Appearance, sender: Sender): Warning | null {
  const { fromName, fromAddress, authentication } = mail;
  const senderSince = sender && isKnown(sender) ? sender.since : undefined;
  const organisation = organisationAt(fromAddress);
  if (
    isFromKnownFirm(circle, fromAddress) &&
    authentication !== 'fail' &&
    SERVICE_DESK.test(fromAddress.split('@')[0])
  )
    return null;
  // Anyone can write "via", and no service sends from a free mailbox.
  if (!isFreeMail(organisation) && namesItsCarrier(fromName, labelOf(organisation))) return null;

  const written = addressesIn(fromName).flatMap((address) => circle.acquaintances.get(address) ?? []);
  const named: [string, Acquaintance[]][] = keysWithin(fromName).map((key) => [
    key,
    circle.bearers.get(key) ?? [],
  ]);
  for (const [key, bearers] of [['', written.filter(isKnown)] as const, ...named]) {
    const earlier = bearers.filter(
      ({ address, since }) => address !== fromAddress && cameFirst(since, senderSince),
    );
    if (earlier.length === 0 || earlier.some(({ address }) => isRelated(mail, address, key))) continue;
    return { kind: 'borrowed-name', name: fromName, usual: earlier[0].address };
  }
  return null;
}

function lookAlikeDomain({ organisations, imitatedBy }: Circle, mail: Appearance): Warning | null {
  const { fromName, fromAddress } = mail;
  const domain = domainOf(fromAddress);
  const organisation = organisationOf(domain);
  const written = addressesIn(fromName)
    .map(organisationAt)
    .filter(
      (other) => organisations.has(other) && labelOf(other) !== labelOf(organisation) && !isFreeMail(other),
    );
  const imitates = [...imitatedBy(domain), ...written].find(
    (other) =>
      cameFirst(organisations.get(other), organisations.get(organisation)) && !isFromSisterOf(other, mail),
  );
  return imitates ? { kind: 'look-alike-domain', domain, imitates } : null;
}

function failedAuthentication(
  circle: Circle,
  { fromAddress, authentication }: Appearance,
  sender: Sender,
): Warning | null {
  if (authentication !== 'fail') return null;
  const isFamiliar = (sender && isKnown(sender)) || isFromKnownFirm(circle, fromAddress);
  // A forwarder breaks the signature on all that some people send.
  const usuallyFails =
    sender && sender.tie !== 'own' && sender.keptFailing >= Math.max(KEPT_WHEN_SETTLED, sender.kept / 2);
  return isFamiliar && !usuallyFails ? { kind: 'failed-authentication', address: fromAddress } : null;
}

function disguisedLink(
  { organisations }: Circle,
  { fromAddress, authentication, disguisedLinks }: Appearance,
): Warning | null {
  // A sender that shows its own site pretends to be nobody else, wherever its clicks are counted.
  const own =
    authentication === 'pass' && !isFreeMail(domainOf(fromAddress)) ? organisationAt(fromAddress) : null;
  const link = disguisedLinks.find(({ shown, target }) => {
    const [site, reached] = [shown, target].map(organisationOf);
    if ((own && areOneFirms(site, own)) || areOneFirms(site, reached)) return false;
    // A shortener counts clicks as a tracker does, but is also the easiest way to fake a site that the person knows.
    return !isShortener(reached) || organisations.has(site);
  });
  return link ? { kind: 'disguised-link', ...link } : null;
}

/** False for most mail, which then needs no circle. */
export function mayBeWarnedOf({ authentication }: Appearance, sender: Sender): boolean {
  return authentication === 'fail' || !isSettled(sender);
}

/** The signs that a message is an impostor's, whatever its words. */
export function warningsOf(
  circle: Circle,
  mail: Appearance,
  sender = circle.acquaintances.get(mail.fromAddress),
): Warning[] {
  // People post from home and from work, and a list breaks their signatures.
  const isPost = circle.lists.has(mail.list);
  const isStranger = !(sender && isKnown(sender)) && !isFromKnownFirm(circle, mail.fromAddress);
  const isNew = !isSettled(sender);
  return [
    !isPost && failedAuthentication(circle, mail, sender),
    !isPost && isNew && borrowedName(circle, mail, sender),
    isNew && lookAlikeDomain(circle, mail),
    isStranger && disguisedLink(circle, mail),
  ].filter((warning) => warning !== null && warning !== false);
}
