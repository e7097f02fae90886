import { Flag } from '../../shared/flags.ts';

/** How Mailsift spells the keywords that it writes. */
export const KEYWORD_NAMES = new Map<number, string>([
  [Flag.junk, '$Junk'],
  [Flag.notJunk, '$NotJunk'],
  [Flag.junked, '$MailsiftJunked'],
  [Flag.placed, '$MailsiftPlaced'],
  [Flag.markedSpam, '$MailsiftSpam'],
  [Flag.markedGood, '$MailsiftGood'],
]);

const CLAIM_PREFIX = '$MailsiftBy';

export const claimKeyword = (name: string): string => CLAIM_PREFIX + name;

/** The names of the Mailsifts that have claimed a message with these flags. */
export const claimantsIn = (flags: Iterable<string> = []): string[] =>
  [...flags]
    .map((flag) => flag.toLowerCase())
    .filter((flag) => flag.startsWith(CLAIM_PREFIX.toLowerCase()))
    .map((flag) => flag.slice(CLAIM_PREFIX.length));
