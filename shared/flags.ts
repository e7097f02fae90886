/** A message's IMAP flags as bits. They are stored, so each keeps its value for good. */
export const Flag = {
  seen: 1,
  flagged: 2,
  answered: 4,
  deleted: 8,
  junk: 16,
  notJunk: 32,
  /** A Mailsift moved it into Junk, or anywhere else, and the person has not said what it is. */
  junked: 64,
  placed: 128,
  /** The person marked it, in a Mailsift. */
  markedSpam: 256,
  markedGood: 512,
} as const;

/** The keywords that any mail program or filter may write. */
export const JUNK_KEYWORDS = Flag.junk | Flag.notJunk;
export const MARKS = Flag.markedSpam | Flag.markedGood;
/** Mailsift's own keywords, of which a message has one at most. */
export const OWN_KEYWORDS = Flag.junked | Flag.placed | MARKS;
export const KEYWORDS = JUNK_KEYWORDS | OWN_KEYWORDS;
/** The keywords that a mark writes. */
export const KEYWORDS_OF = { spam: Flag.junk | Flag.markedSpam, good: Flag.notJunk | Flag.markedGood };

/** Signs that the person has dealt with a message. `notJunk` is none: filters write it on all that they pass. */
export const HANDLED = Flag.seen | Flag.flagged | Flag.answered | Flag.deleted | MARKS;
/** Such mail never moves unasked: it was dealt with, or some Mailsift has moved it before. */
export const SETTLED = HANDLED | OWN_KEYWORDS;
