import type { Caution, Thresholds } from '../../shared/model.ts';
import { allowanceFor, type Example } from './example.ts';
import { temperedOdds, type Odds } from './odds.ts';
import { firstContactsAmong } from './strangers.ts';
import { byCaution, clamp, rareScore } from './tails.ts';

/** What scores mean for the mail of a sender whom the model does not know, if it is like none of the spam. */
export interface StrangerCalibration {
  thresholds: Record<Caution, Record<'letter' | 'notice', Thresholds>>;
  odds: Odds;
  /** How much lower the log-odds of spam are for being like none of it. */
  novelty: number;
  /** Most good first contacts are authenticated, so a notice that is not gets no allowance. */
  expectsAuthentication: boolean;
}

/**
 * The share of good first contacts that may be moved and asked about, the share of spam that may be left
 * unmoved and called good for their sake, and the range of the spam threshold.
 */
const POLICIES = {
  careful: { moved: 0.004, asked: 0.03, unmoved: 0.15, missed: 0.015, lowest: 0.6, highest: 0.9 },
  normal: { moved: 0.02, asked: 0.02, unmoved: 0.06, missed: 0.02, lowest: 0.25, highest: 0.55 },
  eager: { moved: 0.05, asked: 0.015, unmoved: 0.03, missed: 0.02, lowest: 0.1, highest: 0.4 },
} satisfies Record<Caution, object>;

/** A notice is good up to this score, unless more than this share of the account's spam scores lower. */
const HIGHEST_GOOD_NOTICE = 0.25;
const SPAM_BELOW_GOOD_NOTICE = 0.1;
const USUAL_ODDS: Odds = { slope: 5, shift: -0.1 };

/**
 * An Inbox shows few strangers, and hardly any of the rare ones that read like spam. So the account's spam
 * has a say too: a stranger's mail is suspect only as far as it scores like that. `usual` are the floors.
 */
export function calibrateStrangers(
  examples: Example[],
  shift: number,
  usual: Record<Caution, Thresholds>,
  novelty: number,
): StrangerCalibration {
  const contacts = firstContactsAmong(examples);
  // One that was learnt singly had its own score from a model that did not know its origin.
  const scores = contacts.map((one) => (one.asStranger ?? one.heldOut) + shift - allowanceFor(one));
  const signs = contacts.map(({ sign }) => sign);
  const good = scores.filter((_, at) => signs[at] < 0).sort((a, b) => b - a);
  const spam = scores.filter((_, at) => signs[at] > 0).sort((a, b) => a - b);
  const passedByGood = (share: number) => rareScore(good, good.length, share);
  const missedBySpam = (share: number) => spam[Math.floor(share * spam.length)] ?? -Infinity;

  const thresholds = byCaution((caution) => {
    const { moved, asked, unmoved, missed, lowest, highest } = POLICIES[caution];
    const strong = Math.max(passedByGood(moved), missedBySpam(unmoved), lowest) + novelty / USUAL_ODDS.slope;
    // The shift comes mostly from known senders' mail, and must not lift a stranger's over the top.
    const ceiling = highest + Math.max(0, shift);
    const letter = {
      unsure: clamp(Math.min(passedByGood(asked), missedBySpam(missed)), usual[caution].unsure, 0),
      spam: Math.max(usual[caution].spam, Math.min(strong, ceiling)),
    };
    const unsure = clamp(missedBySpam(SPAM_BELOW_GOOD_NOTICE), letter.unsure, HIGHEST_GOOD_NOTICE);
    // A lost code or receipt costs too much: a notice moves only if the account gets spam like it.
    return { letter, notice: { unsure, spam: Infinity } };
  });
  const signed = contacts.filter(({ sign, authentication }) => sign < 0 && authentication === 'pass');
  const expectsAuthentication = signed.length > good.length / 2;
  return { thresholds, odds: temperedOdds(scores, signs, USUAL_ODDS), novelty, expectsAuthentication };
}
