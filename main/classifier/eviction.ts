import { isSupportVector, type Example } from './example.ts';

/** The newest of each class in each task always stay, since they show what mail is like now. */
const RECENT_SHARE_OF_CAPACITY = 0.2;

/** Corrections, then support vectors by their pull, then the rest by how near the margin they came. */
function worthOf(example: Example): number {
  const informative = isSupportVector(example) ? 10 + example.alpha : -example.sign * example.heldOut;
  return informative + (example.source === 'correction' ? 1000 : 0);
}

/** The least informative examples, enough to bring the rest down to `kept`. */
export function leastInformative(examples: Example[], kept: number): Example[] {
  const classes = Map.groupBy(examples, ({ task, sign }) => sign + task);
  const recent = Math.floor((RECENT_SHARE_OF_CAPACITY * kept) / classes.size);
  return [...classes.values()]
    .flatMap((members) => members.sort((a, b) => b.receivedAt - a.receivedAt).slice(recent))
    .sort((a, b) => worthOf(a) - worthOf(b))
    .slice(0, examples.length - kept);
}
