import type { MessageRow } from '../shared/review.ts';
import { currentLanguage, t } from '../shared/text/index.ts';

const MINUTE_MS = 60_000;
const HALF_YEAR_MS = 183 * 24 * 60 * MINUTE_MS;

/** The system's own regional formats, where it speaks the interface's language. */
function locale(): string {
  const language = currentLanguage();
  return navigator.language.startsWith(language) ? navigator.language : language;
}

/** Making an Intl formatter costs far more than using one, and list rows use them while scrolling. */
function keptFormat(make: (locale: string) => { format(value: number): string }): (value: number) => string {
  const formats: Record<string, ReturnType<typeof make>> = {};
  return (value) => (formats[locale()] ??= make(locale())).format(value);
}

const dateFormat = (options: Intl.DateTimeFormatOptions) =>
  keptFormat((tag) => new Intl.DateTimeFormat(tag, options));

export const formatTime = dateFormat({ timeStyle: 'short' });
export const formatDay = dateFormat({ month: 'short', day: 'numeric' });
export const formatMoment = dateFormat({ dateStyle: 'medium', timeStyle: 'short' });
const formatDate = dateFormat({ dateStyle: 'medium' });

/** As short as tells it apart: a time today, a day in recent months, or else a full date. */
export function formatBriefly(at: number): string {
  if (new Date(at).toDateString() === new Date().toDateString()) return formatTime(at);
  return Math.abs(Date.now() - at) < HALF_YEAR_MS ? formatDay(at) : formatDate(at);
}

export function formatAgo(at: number, now: number): string {
  const minutes = Math.floor((now - at) / MINUTE_MS);
  if (minutes < 1) return t('sidebar.justNow');
  if (minutes >= 60) return formatBriefly(at);
  return new Intl.RelativeTimeFormat(locale(), { style: 'short' }).format(-minutes, 'minute');
}

export const formatNumber = keptFormat((tag) => new Intl.NumberFormat(tag, { maximumFractionDigits: 2 }));
export const formatPercent = (share: number): string => `${Math.round(share * 100)}%`;
export const formatList = (items: string[]): string => new Intl.ListFormat(locale()).format(items);

/** A model is never certain, so rounding must not make it seem so. */
export function formatChance(probability: number): string {
  if (probability > 0.99) return '>99%';
  return probability < 0.01 ? '<1%' : formatPercent(probability);
}

export function formatSize(bytes: number): string {
  const [size, unit] = bytes < 1e6 ? [Math.ceil(bytes / 1e3), 'kilobyte'] : [bytes / 1e6, 'megabyte'];
  return size.toLocaleString(locale(), { style: 'unit', unit, maximumFractionDigits: 1 });
}

/** Shows direction overrides instead of obeying them, so that a file named `gpj.exe` cannot pass as a picture. */
export const unmasked = (text: string): string => text.replace(/\p{Bidi_Control}/gu, '\uFFFD');

export const subjectOf = ({ subject }: { subject: string }): string =>
  subject.trim() || t('common.noSubject');
export const senderOf = (row: MessageRow): string =>
  row.fromName.trim() || row.fromAddress || t('common.noSender');
