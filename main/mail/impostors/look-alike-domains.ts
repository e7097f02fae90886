import { domainToUnicode } from 'node:url';
import { remembered } from '../../../shared/remembered.ts';
import { organisationOf } from '../domains.ts';
import { skeletonOf } from './skeleton.ts';

/** Short names lie one slip apart by chance, as gmail and ymail do. */
const MIN_LENGTH_FOR_SLIP = 6;
const MIN_LENGTH_FOR_PART = 5;

/** Words that turn a trusted name into bait, as in example-secure.com. */
const BAIT =
  /^(?:accounts?|alerts?|billing|com|corp|help|id|inc|login|ltd|notice|online|secure|security|services?|signin|support|update|verify|www)$/;
/** Firms write from their name under many endings, so only one that passes for `.com` or `.net` is a sign. */
const SLIPPED_ENDING = /\.(?:co|cm|om|cam|ne)$/;

export const labelOf = (organisation: string): string => organisation.split('.')[0];
const glanceAt = (label: string): string => skeletonOf(domainToUnicode(label) || label);

/** A reader takes a hyphen for a dot, as in example-com.test. */
const inWords = (host: string): string => `.${host.replaceAll('-', '.')}.`;

/** One letter added, dropped, changed or swapped with its neighbour. */
function isOneSlipApart(one: string, other: string): boolean {
  if (Math.abs(one.length - other.length) > 1) return false;
  let same = 0;
  while (same < one.length && one[same] === other[same]) same++;
  const [a, b] = [one.slice(same), other.slice(same)];
  const isSwap = a[0] === b[1] && a[1] === b[0] && a.slice(2) === b.slice(2);
  return isSwap || a.slice(1) === b.slice(1) || a.slice(1) === b || a === b.slice(1);
}

/** Names that are numbered, as shop1 and shop2 are, belong to a series. */
function areNumbered(one: string, other: string): boolean {
  const [a, b] = [one, other].map((label) => /^(\D+)\d+$/.exec(label)?.[1]);
  return a !== undefined && a === b;
}

function isBaited(label: string, known: string): boolean {
  const extra = label.split(known);
  return extra.length === 2 && extra.flatMap((words) => words.split('-')).some((word) => BAIT.test(word));
}

/** Gives a function that names the known domains which a domain imitates, by its spelling or in a subdomain. */
export function lookAlikeFinder(organisations: string[]): (domain: string) => string[] {
  const known = organisations.map((organisation) => {
    const label = labelOf(organisation);
    return {
      organisation,
      label,
      glance: glanceAt(label),
      asSubdomain: `.${organisation}.`,
      inWords: inWords(organisation),
    };
  });
  const byInitial = Map.groupBy(known, ({ glance }) => glance[0]);

  return remembered((domain) => {
    const organisation = organisationOf(domain);
    const label = labelOf(organisation);
    const [glance, dotted] = [glanceAt(label), `.${domain}`];
    const beforeEnding = inWords(domain.slice(0, domain.length - organisation.length) + label);
    // Another first letter is another name, so only those that start some word of the domain are compared.
    const initials = new Set([glance[0], ...domain.split(/[.-]|www/).map((word) => skeletonOf(word)[0])]);
    return [...initials]
      .flatMap((initial) => byInitial.get(initial) ?? [])
      .filter((other) => {
        if (other.label === label)
          return other.organisation !== organisation && SLIPPED_ENDING.test(organisation);
        return (
          other.glance === glance ||
          dotted.includes(other.asSubdomain) ||
          beforeEnding.includes(other.inWords) ||
          (other.label.length >= MIN_LENGTH_FOR_SLIP &&
            label[0] === other.label[0] &&
            isOneSlipApart(label, other.label)) ||
          (other.label.length >= MIN_LENGTH_FOR_PART &&
            label.includes(other.label) &&
            isBaited(label, other.label))
        );
      })
      .filter((other) => other.label === label || !areNumbered(label, other.label))
      .map((other) => other.organisation);
  });
}
