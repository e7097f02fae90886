import type { Finding } from '../../../shared/kinds.ts';
import type { Digest } from '../../../shared/mail.ts';
import * as wording from './wording.ts';

/** A message says what it is at its start, and how to be rid of it at its end. */
const OPENING = 1000;
const FOOTER = 600;
/** More phrases than this say no more, and a long newsletter has some of every sort. */
const MOST_PHRASES = 3;
const IN_SUBJECT = 3;
const HINTED_IN_SUBJECT = 2;

/** The weight of wording that makes a transaction, by who seems to have sent it. */
const NEEDED = { robot: 1, firm: 2, publisher: 3, list: 4, unknown: 4, person: 7 };
type Source = keyof typeof NEEDED;

const has = (text: string, sort: RegExp) => text.search(sort) >= 0;
const countIn = (text: string, sort: RegExp) => Math.min(MOST_PHRASES, new Set(text.match(sort)).size);

function readingOf({ headers, subject, fromAddress, text, structure, links }: Digest) {
  return {
    headers: new Map(headers),
    subject: subject.slice(0, OPENING).toLowerCase(),
    mailbox: fromAddress.split('@')[0],
    opening: text.slice(0, OPENING).toLowerCase(),
    footer: text.slice(-FOOTER).toLowerCase(),
    isDesigned: structure.includes('tag:table') && links.length > 0,
  };
}
type Reading = ReturnType<typeof readingOf>;

function sourceOf({ headers, mailbox, opening, footer, isDesigned }: Reading, isReply: boolean): Source {
  const says = (name: string, value: RegExp) => value.test(headers.get(name) ?? '');
  const toMany =
    headers.has('list-unsubscribe') || headers.has('list-id') || says('precedence', /bulk|list/i);
  // Newsletter services give a web address in List-Post, where a list gives the one that its members write to.
  if (says('list-post', /mailto:/i) || headers.has('mailing-list') || has(footer, wording.LIST_FOOTERS))
    return 'list';
  if (toMany && (headers.has('in-reply-to') || (!isDesigned && says('sender', /owner-|-admin@|-bounces/i))))
    return 'list';
  if (toMany) return 'publisher';
  if (says('auto-submitted', /^auto-(?!replied)/i) || wording.ROBOTS.test(mailbox)) return 'robot';
  // Whatever a person answers or passes on, it is they who write.
  const isDesk = headers.has('feedback-id') || wording.DESKS.test(mailbox);
  if (isReply || (!isDesk && wording.QUOTATION.test(opening))) return 'person';
  if (wording.PUBLISHERS.test(mailbox)) return 'publisher';
  if (has(footer, wording.UNATTENDED)) return 'robot';
  if (wording.FIRST_PERSON.test(opening)) return isDesigned || isDesk ? 'unknown' : 'person';
  return isDesigned || isDesk ? 'firm' : 'unknown';
}

/** The weight of each sort of wording. */
function weigh({ subject, opening }: Reading) {
  const inSubject = (sort: RegExp, hints?: RegExp) =>
    has(subject, sort) ? IN_SUBJECT : hints && has(subject, hints) ? HINTED_IN_SUBJECT : 0;
  const weightOf = (sort: RegExp) => inSubject(sort) + countIn(opening, sort);
  const holdsCode = wording.CODE.test(opening) || has(opening, wording.SHORT_LIVED);
  const alertSubject = holdsCode ? IN_SUBJECT : inSubject(wording.ALERTS);
  const recordSubject = inSubject(wording.RECORDS, wording.RECORD_SUBJECTS);
  const noticeSubject = inSubject(wording.NOTICES, wording.NOTICE_SUBJECTS);
  const [alerts, records, notices] = [wording.ALERTS, wording.RECORDS, wording.NOTICES].map((sort) =>
    countIn(opening, sort),
  );
  // Shops put offers under their codes and receipts too.
  const isPlainlyBusiness =
    Math.max(alertSubject, recordSubject) === IN_SUBJECT &&
    !has(subject, wording.OFFERS) &&
    !has(subject, wording.ISSUES);
  return {
    business: Math.max(alertSubject, recordSubject, noticeSubject) + alerts + records + notices,
    publicity: isPlainlyBusiness ? 0 : weightOf(wording.OFFERS) + weightOf(wording.ISSUES),
    // Only what is plainly a receipt or a parcel is known to be able to wait.
    canWait: alertSubject + alerts === 0 && recordSubject + records > noticeSubject + notices,
  };
}

/** What sort of mail a message is, with no training. In doubt it is personal, which is never filed. */
export function findKind(digest: Digest): Finding {
  const reading = readingOf(digest);
  const isReply = reading.headers.has('in-reply-to') || wording.REPLY.test(reading.subject);
  const source = sourceOf(reading, isReply);
  if (isReply && (source === 'list' || source === 'person')) return source === 'list' ? 'list' : 'personal';
  if (wording.ADVERTISEMENT.test(reading.subject)) return 'bulk';

  const { business, publicity, canWait } = weigh(reading);
  const transaction = canWait ? 'transaction' : 'alert';
  if (business >= Math.max(NEEDED[source], publicity)) return transaction;
  if (source === 'list') return 'list';
  if (source === 'publisher') return 'bulk';

  const isFirm = source === 'robot' || source === 'firm';
  if (has(reading.footer, wording.WAYS_OUT) && (isFirm || publicity > 0)) return 'bulk';
  if (publicity >= (isFirm ? 2 : NEEDED[source])) return 'bulk';
  return source === 'robot' ? transaction : 'personal';
}
