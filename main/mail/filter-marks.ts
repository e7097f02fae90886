// Another filter's marks give the label away, so a model that saw them would only learn to echo it.

const VERDICT =
  '(?:(?:possible|possibly|probable|probably|suspected|likely|maybe|gmx|web\\.de|norton anti)[ _-]?)?' +
  '(?:spam(?:verdacht)?|junk(?: ?mail)?|bulk|phishing|(?:疑似)?垃圾(?:邮件|郵件)?)' +
  '(?:[ :：=_-]{1,2}(?:low|medium|high|suspected|score))?[ :：=?？!！(]{0,3}[\\d./%]{0,12}\\)?';
const OPENING = '(?:[[{(<【［（〔〖｛＜][*＊?？!！]{0,9}|[*＊+#]{1,9})';
const CLOSING = '(?:[*＊?？!！]{0,9}[\\]})>】］）〕〗｝＞]|[*＊+#]{1,9})';
const SUBJECT_TAG = new RegExp(`${OPENING} ?${VERDICT} ?${CLOSING}[:：]? *|^(?:spam|junk)[:：] *`, 'gi');

const REPORT_OPENING = 'Spam detection software, running on the system';
/** SpamAssassin's report runs from its opening words to the end of its table of rules. */
const REPORT =
  /Spam detection software, running on the system[^]{0,2000}?\n-{4} -{10,} -{10,}(?:\n(?: {0,2}-?\d+(?:\.\d)? | {6}).*)*(?:\s{1,4}The original message was not completely plain text[^]{0,400}?editor\.)?/;
const PREFIXED_REPORT_LINES = /^SPAM:(?: .*)?$\n?/gm;

export function withoutFilterTag(subject: string): string {
  return subject.replace(SUBJECT_TAG, '').trim();
}

export function withoutFilterReport(text: string): string {
  const rest = text.includes(REPORT_OPENING) ? text.replace(REPORT, '') : text;
  return rest.includes('Start SpamAssassin results') ? rest.replace(PREFIXED_REPORT_LINES, '') : rest;
}
