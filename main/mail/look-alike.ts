import { domainToUnicode } from 'node:url';
import { domainOf, organisationOf } from './domains.ts';

/** Short names lie one slip apart by chance, as gmail and ymail do. */
const MIN_LENGTH_FOR_SLIP = 6;
const MIN_LENGTH_FOR_PART = 5;

/** Each Latin letter with the digits and the Cyrillic and Greek letters that pass for it. */
const TWINS = 'aаα cсϲ dԁ eе3 gɡ hһ jј kкκ l1iіιıӏ mм nп o0оο pрρ qԛ sѕ5 tт uυ vν wԝ xхχ yуү';
const LATIN = new Map(TWINS.split(' ').flatMap(([letter, ...twins]) => twins.map((twin) => [twin, letter])));
/** Words that turn a trusted name into bait, as in example-secure.com. */
const BAIT =
  /^(?:accounts?|alerts?|billing|help|id|login|notice|online|secure|security|services?|signin|support|update|verify)$/;
const WRITTEN_DOMAIN = /[a-z\d-]+(?:\.[a-z\d-]+)+/g;

const nameOf = (organisation: string): string => organisation.split('.')[0];

/** What a name looks like at a glance. */
function skeletonOf(name: string): string {
  const bare = (domainToUnicode(name) || name).normalize('NFKD').replace(/[\p{M}-]/gu, '');
  return Array.from(bare, (character) => LATIN.get(character) ?? character)
    .join('')
    .replaceAll('rn', 'm')
    .replaceAll('vv', 'w');
}

/** One letter added, dropped, changed or swapped with its neighbour. Another first letter is another name. */
function isOneSlipApart(one: string, other: string): boolean {
  let same = 0;
  while (same < one.length && one[same] === other[same]) same++;
  if (same === 0) return false;
  const [a, b] = [one.slice(same), other.slice(same)];
  const isSwap = a[0] === b[1] && a[1] === b[0] && a.slice(2) === b.slice(2);
  return isSwap || a.slice(1) === b.slice(1) || a.slice(1) === b || a === b.slice(1);
}

function isBaited(name: string, known: string): boolean {
  const extra = `-${name}-`.split(`-${known}-`);
  return (
    extra.length === 2 &&
    extra
      .join('-')
      .split('-')
      .some((word) => BAIT.test(word))
  );
}

/** The known domain that a sender pretends to be, by spelling, by subdomain or in the display name. */
export function lookAlikeOf(
  fromAddress: string,
  fromName: string,
  knownDomains: string[],
): { domain: string; imitates: string } | null {
  const domain = domainOf(fromAddress);
  const organisation = organisationOf(domain);
  const known = new Set(knownDomains.map(organisationOf));
  if (domain === '' || known.has(organisation)) return null;

  const name = nameOf(organisation);
  const skeleton = skeletonOf(name);
  const named = new Set(fromName.toLowerCase().match(WRITTEN_DOMAIN)?.map(organisationOf));
  const imitates = [...known].find((candidate) => {
    if (named.has(candidate) || (`.${domain}`.includes(`.${candidate}.`) && nameOf(candidate) !== name))
      return true;
    const knownName = nameOf(candidate);
    // Firms write from their name under many endings, so that alone is no sign.
    if (knownName === name) return false;
    const knownSkeleton = skeletonOf(knownName);
    return (
      knownSkeleton === skeleton ||
      (knownName.length >= MIN_LENGTH_FOR_SLIP && isOneSlipApart(skeleton, knownSkeleton)) ||
      (knownName.length >= MIN_LENGTH_FOR_PART && isBaited(name, knownName))
    );
  });
  return imitates ? { domain, imitates } : null;
}
