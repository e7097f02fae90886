import type { LessonState } from '../../../shared/lessons.ts';
import type { Label, LabelSource } from '../../../shared/mail.ts';
import type { Observation } from '../../../shared/observations.ts';
import { type Claim, claimsOf, type Surroundings } from './claims.ts';

const AUTHORITY: Record<LabelSource, number> = { folder: 0, kept: 1, import: 2, client: 3, correction: 4 };

/** A change waits for the person if it turns or removes this many examples of a class, and this share of it. */
const LARGE = { count: 20, share: 0.25 };

interface Labelled {
  label: Label | null;
  source: LabelSource;
}

/** What a message's observations come to. */
export interface Meaning {
  /** The claim that the model learns. */
  taught: Claim | null;
  /** The person's word on this very message, which settles its verdict even while its lesson waits. */
  ruling: Claim | null;
}

/** Whether a later label takes the place of an earlier one. */
export function replaces(known: Labelled | null | undefined, label: Label, source: LabelSource): boolean {
  if (!known?.label) return true;
  if (known.label === label) return AUTHORITY[source] > AUTHORITY[known.source];
  // A rescue from any client is final, whatever was said here before.
  if (source === 'client' && label === 'good') return true;
  return source !== 'folder' && AUTHORITY[source] >= AUTHORITY[known.source];
}

const strongest = (claims: Claim[]) =>
  claims.reduce<Claim | null>(
    (known, claim) => (replaces(known, claim.label, claim.source) ? claim : known),
    null,
  );

export const isThePersonsWord = (source: LabelSource): boolean => AUTHORITY[source] >= AUTHORITY.client;

export function meaningOf(
  observations: Observation[],
  around: Surroundings,
  stateOf: (lessonId: number | null) => LessonState | undefined,
): Meaning {
  const claims = claimsOf(observations, around).filter(
    ({ observation }) => stateOf(observation.lessonId) !== 'forgotten',
  );
  const said = strongest(claims);
  return {
    taught: strongest(claims.filter(({ observation }) => stateOf(observation.lessonId) !== 'waiting')),
    ruling: said && isThePersonsWord(said.source) ? said : null,
  };
}

/**
 * Whether a claim goes against both what was known of a message and what Mailsift made of it. Putting right
 * what the model already doubted overturns nothing.
 */
export function overturns(before: Label | null, { label, observation: { kind, verdict } }: Claim): boolean {
  const other = label === 'spam' ? 'good' : 'spam';
  const wasSo = before === other || (before === null && kind === 'moved' && other === 'spam');
  return wasSo && (verdict === other || (verdict === null && before !== null));
}

export const mayBeLarge = (count: number): boolean => count >= LARGE.count;

export const isLargePart = (count: number, classSize: number): boolean =>
  mayBeLarge(count) && count >= LARGE.share * classSize;
