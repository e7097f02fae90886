import type { Report } from './evaluate.ts';
import type { ClassFigures, Figures } from './metrics.ts';
import { aligned } from './table.ts';

const HEADINGS = [
  'Account',
  'Class',
  'Messages',
  'Precision',
  'Recall',
  'Accuracy',
  '(1-ROCA)%',
  'Missed at 0.1%',
];
const TEXT_COLUMNS = 2;

/** The report as a table. It holds account names as the index gave them. */
export function reportLines(report: Report): string[] {
  const { method, settings, folds, messages, leftOut, unreadable, accounts } = report;
  const chosen = Object.entries(settings).map(([name, value]) => `${name} ${value}`);
  const title = chosen.length > 0 ? `${method} (${chosen.join(', ')})` : method;
  const lines = [`${title}, ${folds === null ? 'online' : `${folds} folds`}, ${messages} messages`];
  if (unreadable > 0) lines.push(`Unreadable, so scored 0 and not learnt: ${unreadable}.`);
  if (leftOut === messages) {
    return [...lines, 'No figures: the corpus ends before online figures begin. Use --folds to measure it.'];
  }
  if (leftOut > 0) lines.push(`The figures leave out the first ${leftOut} messages.`);

  const groups = [{ ...report, account: '(all)' }, ...(accounts.length > 1 ? accounts : [])];
  return [
    ...lines,
    '',
    ...aligned([HEADINGS, ...groups.flatMap(rowsOf)], TEXT_COLUMNS),
    '',
    'Rates are in percent. "Missed at 0.1%" is the spam missed when 0.1% of good mail is flagged.',
  ];
}

function rowsOf({ account, spam, ham, rankingError, spamMissed }: Figures & { account: string }): string[][] {
  return [
    [account, 'spam', ...classCells(spam), rate(rankingError, 4), rate(spamMissed)],
    ['', 'ham', ...classCells(ham)],
  ];
}

function classCells({ messages, precision, recall, accuracy }: ClassFigures): string[] {
  return [String(messages), rate(precision), rate(recall), rate(accuracy)];
}

function rate(percent: number | null, decimals = 2): string {
  return percent?.toFixed(decimals) ?? '-';
}
