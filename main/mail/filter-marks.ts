// Another filter's marks give the label away, so a model that saw them would only learn to echo it.

import { type Header, valuesOf } from './header-block.ts';

const VERDICT =
  '(?:(?:possible|possibly|probable|probably|suspected|likely|maybe|gmx|web\\.de|norton anti)[ _-]?)?' +
  '(?:spam(?:verdacht)?|junk(?: ?mail)?|bulk|phishing|(?:疑似)?垃圾(?:邮件|郵件)?)' +
  '(?:[ :：=_-]{1,2}(?:low|medium|high|suspected|score))?[ :：=?？!！(]{0,3}[\\d./%]{0,12}\\)?';
const OPENING = '(?:[[{(<【［（〔〖｛＜][*＊?？!！]{0,9}|[*＊+#]{1,9})';
const CLOSING = '(?:[*＊?？!！]{0,9}[\\]})>】］）〕〗｝＞]|[*＊+#]{1,9})';
const SUBJECT_TAG = new RegExp(`${OPENING} ?${VERDICT} ?${CLOSING}[:：]? *|^(?:spam|junk)[:：] *`, 'gi');

const REPORT_OPENING = 'Spam detection software, running on the system';
/** Anyone can write a report, so only SpamAssassin's own wording is left out, and not whatever stands between. */
const REPORT = new RegExp(
  [
    `${REPORT_OPENING} \\S{1,80} has (?:NOT )?identified this incoming email as (?:possible )?spam\\.`,
    "The original message has been attached to this so you can view it (?:\\(if it isn't spam\\) )?or (?:label|block) similar future email\\.",
    'If you have any questions, see (?:the administrator of that system|\\S{1,80}) for details\\.',
    'Content preview:',
    'Content analysis details: \\(-?[\\d.]{1,8} points, [\\d.]{1,8} required\\)',
    'pts rule name description -{4} -{10,30} -{10,60}(?:\\n(?:\\x20{0,2}-?[\\d.]{1,4}\\x20[A-Z\\d_]{3,40}\\x20|\\x20{20}).{0,80}$)*',
    'The original message was not completely plain text, and may be unsafe to open with some email clients;',
    'in particular, it may contain a virus, or confirm that your address can receive spam\\.',
    'If you wish to view it, it may be safer to save it to a file and open it with an editor\\.',
  ]
    .join('|')
    .replaceAll(' ', '\\s{1,20}'),
  'gm',
);
const PREFIXED_REPORT_LINES = /^SPAM:(?: .*)?$\n?/gm;

export function withoutFilterTag(subject: string): string {
  return subject.replace(SUBJECT_TAG, '').trim();
}

export function withoutFilterReport(text: string): string {
  const rest = text.includes(REPORT_OPENING) ? text.replace(REPORT, '') : text;
  return rest.includes('Start SpamAssassin results') ? rest.replace(PREFIXED_REPORT_LINES, '') : rest;
}

/** Whether SpamAssassin wrapped a message after its last relay. A sender cannot remove the line that a relay puts on top. */
export function isWrappedOnDelivery(headers: Header[]): boolean {
  const latest = valuesOf(headers, 'received').find((line) => /smtp|with SpamAssassin/i.test(line));
  return /^\s*from localhost by \S+\s+with SpamAssassin/.test(latest ?? '');
}
