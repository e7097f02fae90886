import { aligned } from '../table.ts';
import type { LifeFigures, LifeReport } from './figures.ts';

const ROWS: [string, (figures: LifeFigures) => string][] = [
  ['Spam', ({ spam }) => String(spam.messages)],
  ['  moved', ({ spam }) => share(spam.moved, spam.messages)],
  ['  unsure', ({ spam }) => share(spam.unsure, spam.messages)],
  ['  missed', ({ spam }) => share(spam.missed, spam.messages)],
  ['Good mail', ({ good }) => String(good.messages)],
  ['  junked', ({ good }) => share(good.junked, good.messages)],
  ['  unsure', ({ good }) => share(good.unsure, good.messages)],
  ['Corrections a week', ({ correctionsAWeek }) => correctionsAWeek.toFixed(1)],
];

function share(count: number, total: number): string {
  return total === 0 ? '-' : `${count} (${((100 * count) / total).toFixed(1)}%)`;
}

export function lifeLines(report: LifeReport): string[] {
  const { life, days, firstMoveOnDay, firstContacts, knownSenders, provider } = report;
  const rows = ROWS.map(([name, cellOf]) => [name, ...[report, firstContacts, knownSenders].map(cellOf)]);
  return [
    `${days} ${days === 1 ? 'day' : 'days'} with a person who ${life === 'reads' ? 'only reads' : 'corrects'}`,
    '',
    ...aligned([['Reached the Inbox', 'All', 'First contacts', 'Known senders'], ...rows], 1),
    '',
    firstMoveOnDay === null ? 'No spam was moved.' : `Spam was first moved on day ${firstMoveOnDay}.`,
    `The provider junked ${provider.spamJunked} more spam and ${provider.goodJunked} good, of which Mailsift called ${provider.goodRecognised} good.`,
  ];
}
