import { expect, test } from 'vitest';
import { describeAction, describeUndo } from '../../../renderer/state/outcomes.ts';
import { setLanguage } from '../../../shared/text/index.ts';

const one = { cause: 'marked-spam', count: 1, subject: 'Lunch', folder: 'Junk' };
const many = { ...one, cause: 'accepted-spam', count: 1200, subject: null };

test('a toast names the subject or the count, and the folder', () => {
  setLanguage('en', 'en');
  expect(describeAction(one)).toBe('Marked “Lunch” as spam · now in Junk');
  expect(describeAction(many)).toBe('Moved 1,200 messages · now in Junk');
  expect(describeAction({ ...many, waiting: true })).toBe('Moving 1,200 messages · going to Junk');
  expect(describeAction({ ...one, subject: '' })).toContain('(no subject)');
  expect(describeAction({ ...one, subject: '😀'.repeat(99) })).toContain(`“${'😀'.repeat(60)}…”`);
  expect(describeAction({ ...one, cause: 'changed-kind', folder: null })).toBe('Changed the kind of “Lunch”');
  setLanguage('zh', 'en');
  expect(describeAction(one)).toBe('已标为垃圾邮件：“Lunch” · 现在位于 Junk');
});

test('an undo claims no more than has happened', () => {
  setLanguage('en', 'en');
  const undone = (more) =>
    describeUndo({ ...one, folder: 'INBOX', returned: 0, stayed: 0, waiting: false, ...more });
  expect(undone({})).toBe('Undone for “Lunch” · now in INBOX');
  expect(undone({ waiting: true })).toBe('Undone for “Lunch” · going back to INBOX · waiting for the server');
  expect(undone({ folder: null, stayed: 1 })).toBe(
    'Undone for “Lunch” · 1 not put back, as another client has moved or deleted it',
  );
  expect(undone({ cause: 'filed', folder: null, stayed: 1 })).toBe(
    '“Lunch” cannot be put back, as another client has moved or deleted it',
  );
  expect(undone({ returned: 2 })).toContain('2 messages that it had sent to Junk come back');
});
