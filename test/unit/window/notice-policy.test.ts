import { expect, test } from 'vitest';
import { NoticePolicy, statusLine } from '../../../main/shell/notice-policy.ts';

const MINUTE = 60_000;
const NOW = Date.UTC(2026, 5, 1);

function memory() {
  return {
    values: {},
    remember(change) {
      Object.assign(this.values, change);
    },
  };
}

const overview = (account = {}, counts = {}) => ({
  accounts: [
    {
      id: 1,
      address: 'a@example.com',
      activity: 'idle',
      problem: null,
      heldBack: 0,
      flood: null,
      wantedInJunk: [],
      firstSyncDone: true,
      ...account,
    },
  ],
  counts: [{ accountId: 1, unsure: 0, rescue: 0, spam: 0, freshSpam: 0, ...counts }],
});

test('the tray never says that all is well while an account is not being sorted', () => {
  const states = [{}, { problem: { code: 'offline' } }, { heldBack: 12 }];
  const stopped = 'Sorting has stopped for a@example.com';
  expect(states.map((account) => statusLine(overview(account)))).toEqual([
    'Nothing to review',
    stopped,
    stopped,
  ]);
});

test('spam never brings a notice', () => {
  expect(new NoticePolicy(memory()).due(overview({}, { spam: 90, freshSpam: 90 }), NOW, false)).toEqual([]);
});

test('mail to review brings one quiet notice a day, even across restarts', () => {
  const kept = memory();
  const due = (at) => new NoticePolicy(kept).due(overview({}, { unsure: 2, rescue: 1 }), at, false);
  expect(due(NOW)).toEqual([{ title: 'Mailsift', body: '3 messages to review', silent: true }]);
  expect(due(NOW + 23 * 60 * MINUTE)).toEqual([]);
  expect(due(NOW + 24 * 60 * MINUTE)).toHaveLength(1);
});

test('someone looking at the window is not told what it shows', () => {
  expect(new NoticePolicy(memory()).due(overview({}, { unsure: 2 }), NOW, true)).toEqual([]);
});

test('a refused login brings no notice while it is still being tried again', () => {
  const retrying = overview({ problem: { code: 'wrong-password' }, retryAt: NOW + MINUTE });
  expect(new NoticePolicy(memory()).due(retrying, NOW, false)).toEqual([]);
});

test.each([
  [{ activity: 'stopped', problem: { code: 'wrong-password' } }, /refused the password/],
  [{ problem: { code: 'mailbox-full' } }, /mailbox is full/],
  [{ heldBack: 40 }, /40 messages were left/],
])('each stop is told once: %o', (trouble, words) => {
  const policy = new NoticePolicy(memory());
  expect(policy.due(overview(trouble), NOW, true)[0].body).toMatch(words);
  expect(policy.due(overview(trouble), NOW + MINUTE, true)).toEqual([]);
  policy.due(overview(), NOW + 2 * MINUTE, true);
  expect(policy.due(overview(trouble), NOW + 3 * MINUTE, true)).toHaveLength(1);
});

test('being offline is told only once it has lasted, whatever attempts were made meanwhile', () => {
  const policy = new NoticePolicy(memory());
  const offline = overview({ problem: { code: 'offline' } });
  expect(policy.due(offline, NOW, false)).toEqual([]);
  expect(policy.due(overview({ activity: 'connecting' }), NOW + 10 * MINUTE, false)).toEqual([]);
  expect(policy.due(offline, NOW + 15 * MINUTE, false)).toHaveLength(1);
});

test('a flood, and wanted mail in Junk, are each told once, also across restarts', () => {
  const kept = memory();
  const due = (account) => new NoticePolicy(kept).due(overview(account), NOW, true).map(({ title }) => title);
  const [code, alert] = [
    { id: 7, fromAddress: 'codes@shop.example' },
    { id: 9, fromAddress: 'alerts@bank.example' },
  ];
  expect(due({ flood: { id: 1, count: 30 }, wantedInJunk: [code] })).toEqual([
    'A flood of sign-ups for a@example.com',
    'Good mail has gone to Junk',
  ]);
  expect(due({})).toEqual([]);
  expect(due({ flood: { id: 1, count: 150 }, wantedInJunk: [code] })).toEqual([]);
  expect(due({ wantedInJunk: [code, alert] })).toEqual(['Good mail has gone to Junk']);
});
