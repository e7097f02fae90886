import type { Label } from '../../shared/mail.ts';
import { rankingError } from '../classifier/ranking.ts';

export interface Outcome {
  label: Label;
  /** Above 0 counts as a verdict of spam. */
  score: number;
}

/** Every rate is a percentage, or null where there is nothing to divide by. */
export interface ClassFigures {
  messages: number;
  precision: number | null;
  recall: number | null;
  /** Of telling this class from the other, so it is the same for both. */
  accuracy: number | null;
}

export interface Figures {
  spam: ClassFigures;
  ham: ClassFigures;
  /** (1-ROCA)%: how often a good message outranks a spam, with a tie counting as half. */
  rankingError: number | null;
  /** The spam missed at the lowest threshold that flags at most 0.1% of good mail. */
  spamMissed: number | null;
}

export function measure(outcomes: Outcome[]): Figures {
  const spam = ascendingScores(outcomes, 'spam');
  const ham = ascendingScores(outcomes, 'good');
  const missed = countUpTo(spam, 0);
  const passed = countUpTo(ham, 0);
  const caught = spam.length - missed;
  const flagged = ham.length - passed;
  const accuracy = percent(caught + passed, outcomes.length);
  const classFigures = (messages: number, right: number, intruders: number): ClassFigures => ({
    messages,
    precision: percent(right, right + intruders),
    recall: percent(right, messages),
    accuracy,
  });
  return {
    spam: classFigures(spam.length, caught, flagged),
    ham: classFigures(ham.length, passed, missed),
    rankingError: spam.length > 0 && ham.length > 0 ? 100 * rankingErrorOf(outcomes) : null,
    spamMissed: spamMissedAtOneInAThousand(spam, ham),
  };
}

function ascendingScores(outcomes: Outcome[], label: Label): Float64Array {
  const ofClass = outcomes.filter((outcome) => outcome.label === label);
  return Float64Array.from(ofClass, ({ score }) => score).sort();
}

function rankingErrorOf(outcomes: Outcome[]): number {
  return rankingError(
    outcomes.map(({ score }) => score),
    outcomes.map(({ label }) => label === 'spam'),
  );
}

function spamMissedAtOneInAThousand(spam: Float64Array, ham: Float64Array): number | null {
  if (ham.length === 0) return null;
  // No threshold parts equal scores, so spam that ties with this good message is missed.
  const highestUnflagged = ham[ham.length - 1 - Math.floor(ham.length / 1000)];
  return percent(countUpTo(spam, highestUnflagged), spam.length);
}

function countUpTo(ascending: Float64Array, limit: number): number {
  return ascending.findLastIndex((score) => score <= limit) + 1;
}

function percent(part: number, whole: number): number | null {
  return whole === 0 ? null : (100 * part) / whole;
}
