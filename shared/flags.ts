/** A message's IMAP flags as bits. They are stored, so each keeps its value for good. */
export const Flag = { seen: 1, flagged: 2, answered: 4, deleted: 8, junk: 16, notJunk: 32 } as const;

/** Signs that a person, or their mail client, has dealt with a message. Such mail never moves unasked. */
export const HANDLED = Flag.seen | Flag.flagged | Flag.answered | Flag.deleted | Flag.notJunk;

export const KEYWORDS = Flag.junk | Flag.notJunk;
