import type { Habit } from './options.ts';
import type { Outcome } from './play.ts';

/** Counts of the mail that the provider delivered to the Inbox, by what Mailsift did with it that day. */
export interface LifeFigures {
  spam: { messages: number; moved: number; unsure: number; missed: number };
  good: { messages: number; junked: number; unsure: number };
  correctionsAWeek: number;
}

export interface LifeReport extends LifeFigures {
  life: Habit;
  days: number;
  /** The day, from 1, on which Mailsift first moved spam. */
  firstMoveOnDay: number | null;
  firstContacts: LifeFigures;
  knownSenders: LifeFigures;
  /** What the provider's filter put in Junk, and how much of that good mail Mailsift called good. */
  provider: { spamJunked: number; goodJunked: number; goodRecognised: number };
}

export function figuresOf(outcomes: Outcome[], days: number): LifeFigures {
  const tally = (label: string) => {
    const mail = outcomes.filter(({ delivery }) => delivery.label === label && delivery.folder === 'INBOX');
    const left = mail.filter(({ inJunk }) => !inJunk);
    const passed = left.filter(({ verdict }) => verdict === 'good').length;
    return { messages: mail.length, moved: mail.length - left.length, unsure: left.length - passed, passed };
  };
  const [{ passed: missed, ...spam }, good] = [tally('spam'), tally('good')];
  return {
    spam: { ...spam, missed },
    good: { messages: good.messages, junked: good.moved, unsure: good.unsure },
    correctionsAWeek: (7 * outcomes.filter(({ corrected }) => corrected).length) / days,
  };
}

export function lifeReportOf(outcomes: Outcome[], life: Habit): LifeReport {
  const days = (outcomes.at(-1)?.delivery.day ?? 0) + 1;
  const from = (isFirst: boolean) => outcomes.filter(({ delivery }) => delivery.firstContact === isFirst);
  const junked = outcomes.filter(({ delivery }) => delivery.folder === 'Junk');
  const goodJunked = junked.filter(({ delivery }) => delivery.label === 'good');
  const firstMove = outcomes.find(
    ({ delivery, inJunk }) => inJunk && delivery.folder === 'INBOX' && delivery.label === 'spam',
  );
  return {
    life,
    days,
    firstMoveOnDay: firstMove ? firstMove.delivery.day + 1 : null,
    ...figuresOf(outcomes, days),
    firstContacts: figuresOf(from(true), days),
    knownSenders: figuresOf(from(false), days),
    provider: {
      spamJunked: junked.length - goodJunked.length,
      goodJunked: goodJunked.length,
      goodRecognised: goodJunked.filter(({ verdict }) => verdict === 'good').length,
    },
  };
}
