import { isInferred, isPresumed, type Example } from './example.ts';

/** A folder is dirty when this many of its messages, and this share, outdo the other folder's median. */
export const DIRTY_COUNT = 4;
const DIRTY_SHARE = 0.005;
/** In a folder that is otherwise clean, a message must also score this far on the other side. */
export const SURELY_MISFILED = 0.7;
const NEARLY_TYPICAL = 0.8;

/**
 * At most `forEach` messages are doubted for each evident one, and only those that score `distance` or more
 * of the way to the other folder. Wrongly doubting good mail gets good mail moved, so it takes more.
 */
const DOUBT_IN_JUNK = { forEach: 2.15, distance: 0.48 };
const DOUBT_IN_INBOX = { forEach: 2.1, distance: 0.55 };

/**
 * A move that goes against the model is mostly a lesson that it needs. Moves are doubted only when they
 * look like an accident: mail of this many senders, and this share of all moves, is evidently misfiled.
 */
const MISMOVED_SENDERS = 10;
const MISMOVED_SHARE = 0.25;

function marginOf({ sign, heldOut }: Example): number {
  return sign * heldOut;
}

function marginAt(ascending: Example[], share: number): number {
  return marginOf(ascending[Math.floor(share * ascending.length)]);
}

function areMovesSuspect(folder: Example[], isEvident: (example: Example) => boolean): boolean {
  const moved = folder.filter(({ source }) => source === 'client');
  const evident = moved.filter(isEvident);
  const senders = new Set(evident.map(({ sender }) => sender));
  return senders.size >= MISMOVED_SENDERS && evident.length >= MISMOVED_SHARE * moved.length;
}

/**
 * A message that is merely hard scores near the boundary, and teaches most. A misfiled one scores like any
 * message of the other folder, so counting those that outdo its median tells how many there are.
 */
function misfiledIn(folder: Example[], otherFolder: Example[]): Example[] {
  if (folder.length === 0 || otherFolder.length === 0) return [];
  const { forEach, distance } = folder[0].sign > 0 ? DOUBT_IN_JUNK : DOUBT_IN_INBOX;
  // The upper quartile is rightly filed even when half of the folder is not.
  const typical = marginAt(folder, 0.75);
  const typicalOfOther = -marginAt(otherFolder, 0.5);
  const isEvident = (example: Example): boolean => marginOf(example) < typicalOfOther;
  const doubtable = folder.filter(areMovesSuspect(folder, isEvident) ? isInferred : isPresumed);
  const evident = doubtable.filter(isEvident).length;
  if (typical <= typicalOfOther) return [];
  if (evident < Math.max(DIRTY_COUNT, DIRTY_SHARE * folder.length)) {
    // Lone spam in the Inbox outdoes the median only half of the time, so one more may be doubted there.
    // In Junk, a lone message that scores as good is as likely a kind of spam that the model has yet to learn.
    const most = folder[0].sign < 0 ? evident + 1 : evident;
    const sure = Math.min(-SURELY_MISFILED, NEARLY_TYPICAL * typicalOfOther);
    return doubtable.slice(0, most).filter((example) => marginOf(example) < sure);
  }
  const believedFrom = typical + distance * (typicalOfOther - typical);
  return doubtable.slice(0, forEach * evident).filter((example) => marginOf(example) < believedFrom);
}

/** The examples that their held-out scores show to lie in the wrong folder. */
export function findMisfiled(examples: Example[]): Set<Example> {
  const ascending = examples.toSorted((a, b) => marginOf(a) - marginOf(b));
  return new Set(
    [...Map.groupBy(ascending, ({ task }) => task).values()].flatMap((own) => {
      const [spam, good] = [1, -1].map((sign) => own.filter((example) => example.sign === sign));
      return [...misfiledIn(spam, good), ...misfiledIn(good, spam)];
    }),
  );
}
