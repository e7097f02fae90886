import type { Label, Verdict } from './mail.ts';

/**
 * `unsure`: undecided mail in the Inbox or its own folder, until it has been read and kept. `spam`: spam, and undecided mail in Junk that leans that way.
 * `rescue`: the rest of Junk, after Mailsift's own likely mistakes, which may be in both. `inbox`: the whole folder, and `category` the part suggested for one.
 * `found-spam` and `found-good`: First look's lists of old mail in the wrong folder.
 */
export type View = 'unsure' | 'spam' | 'rescue' | 'inbox' | 'category' | 'found-spam' | 'found-good';

/** One way to belong to a view. What is left out may be anything. */
export interface Membership {
  folder: 'inbox' | 'junk' | 'unsure';
  verdict?: Verdict;
  /** Whether the score is above 0. */
  leansToSpam?: boolean;
  scoreAtMost?: number;
  /** It was there at the first sync. */
  backlog?: true;
  /** The person has not read it and kept it for days. */
  awaited?: true;
}

/** A young model calls some spam good, but only faintly. Mail that is rescued unseen must lie well clear of that. */
const SURELY_GOOD = -0.75;

/** The store's queries are built from this, and so are the functions below. */
export const MEMBERSHIPS: Record<View, Membership[]> = {
  inbox: [{ folder: 'inbox' }],
  category: [{ folder: 'inbox' }],
  unsure: [
    { folder: 'inbox', verdict: 'unsure', awaited: true },
    { folder: 'unsure', verdict: 'unsure', awaited: true },
  ],
  spam: [
    { folder: 'inbox', verdict: 'spam' },
    { folder: 'unsure', verdict: 'spam' },
    { folder: 'junk', verdict: 'spam' },
    { folder: 'junk', verdict: 'unsure', leansToSpam: true },
  ],
  rescue: [
    { folder: 'junk', verdict: 'good' },
    { folder: 'junk', verdict: 'unsure', leansToSpam: false },
  ],
  'found-spam': [{ folder: 'inbox', verdict: 'spam', backlog: true }],
  'found-good': [{ folder: 'junk', verdict: 'good', scoreAtMost: SURELY_GOOD, backlog: true }],
};

/** For a message in an Inbox or Junk, whose age and category are taken to fit. */
export function belongsTo(
  view: View,
  row: { inJunk: boolean | number; verdict: Verdict; score: number; likelyMistake?: boolean | number },
) {
  if (view === 'rescue' && row.likelyMistake) return true;
  return MEMBERSHIPS[view].some(
    ({ folder, verdict = row.verdict, leansToSpam = row.score > 0, scoreAtMost = Infinity }) =>
      row.score <= scoreAtMost &&
      (folder === 'junk') === Boolean(row.inJunk) &&
      verdict === row.verdict &&
      leansToSpam === row.score > 0,
  );
}

/** Whether marking a message takes it out of a view. */
export const leavesView = (view: View, label: Label): boolean =>
  !belongsTo(view, { inJunk: label === 'spam', verdict: label, score: 0 });

/** The verdict that goes without saying in a view. */
export const usualVerdictIn = (view: View): Verdict => MEMBERSHIPS[view][0].verdict ?? 'good';
