import { domainOf, organisationOf } from '../domains.ts';
import { isFreeMail } from '../free-mail.ts';
import { labelOf, lookAlikeFinder } from './look-alike-domains.ts';
import { readName } from './names.ts';
import { skeletonOf } from './skeleton.ts';

/** What an account has seen of one address. */
export interface Acquaintance {
  address: string;
  /** The display names on its mail that was kept. */
  names: string[];
  /** The mailing lists through which that came. */
  lists: string[];
  /** When it first wrote or was written to. */
  since: number;
  /** How many of its messages the person has kept, and how many of those failed authentication. */
  kept: number;
  keptFailing: number;
  /**
   * `vouched`: the person allowed it, marked its mail as good, or wrote to it first. `answered`: they wrote
   * only after it did, as an impostor's victim does too.
   */
  tie: 'own' | 'vouched' | 'answered' | null;
}

/** The people and firms that an account knows, who are the ones worth imitating. */
export interface Circle {
  acquaintances: Map<string, Acquaintance>;
  /** The known senders that go by each name key. */
  bearers: Map<string, Acquaintance[]>;
  /** Since when each organisation's domain has been known. */
  organisations: Map<string, number>;
  lists: Set<string>;
  imitatedBy: (domain: string) => string[];
}

const KEPT_WHEN_KNOWN = 2;
/** An address with this many names, such as a forge's notices, carries other people's. */
const NAMES_WHEN_SHARED = 3;
const SHORTEST_FIRM = 3;

export const isKnown = ({ kept, tie }: Acquaintance): boolean => tie !== null || kept >= KEPT_WHEN_KNOWN;

export const organisationAt = (address: string): string => organisationOf(domainOf(address));

/** Whether a name is that of the firm whose domain the address is at. */
export function isFirmsName(key: string, address: string): boolean {
  if (key.length < SHORTEST_FIRM || isFreeMail(domainOf(address))) return false;
  const [label, user] = [labelOf(organisationAt(address)), address.split('@')[0]].map(skeletonOf);
  return label.startsWith(key) && (label === key || !user.startsWith(key));
}

function ownKeysOf({ address, names }: Acquaintance): Set<string> {
  const read = names.map(readName).filter(({ keys }) => keys.length > 0);
  const isShared = new Set(read.map(({ keys }) => keys.at(-1))).size >= NAMES_WHEN_SHARED;
  const own = read.filter(({ keys, word }) => (word === null && !isShared) || isFirmsName(keys[0], address));
  return new Set(own.flatMap(({ keys }) => keys));
}

/** Some firms write from a new address each time, so their mail is counted together. */
function knownOrganisations(oldestFirst: Acquaintance[]): Map<string, number> {
  const welcome = oldestFirst.filter((one) => one.kept > 0 || isKnown(one));
  const staffs = [...Map.groupBy(welcome, ({ address }) => organisationAt(address))];
  const known = staffs.filter(([, staff]) => staff.length >= KEPT_WHEN_KNOWN || isKnown(staff[0]));
  return new Map(known.map(([organisation, [first]]) => [organisation, first.since]));
}

export function circleOf(all: Acquaintance[]): Circle {
  const oldestFirst = all.toSorted((a, b) => a.since - b.since);
  const organisations = knownOrganisations(oldestFirst);
  const bearers = new Map<string, Acquaintance[]>();
  for (const known of oldestFirst.filter(isKnown)) {
    for (const key of ownKeysOf(known)) {
      if (!bearers.get(key)?.push(known)) bearers.set(key, [known]);
    }
  }
  return {
    acquaintances: new Map(all.map((one) => [one.address, one])),
    bearers,
    organisations,
    lists: new Set(all.filter(isKnown).flatMap(({ lists }) => lists)),
    imitatedBy: lookAlikeFinder([...organisations.keys()]),
  };
}
