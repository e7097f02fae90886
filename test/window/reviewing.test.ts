import { expect, test } from 'vitest';
import { authenticated, letter } from './mail.ts';
import { withSortedMailboxes } from './sorted-mailboxes.ts';
import { eventually } from './window.ts';

let ui, server, accounts, mailbox;
withSortedMailboxes((world) => ({ ui, server, accounts, mailbox } = world));

const inbox = () => mailbox.subjects('INBOX');
const chooseAccount = (name) => ui.sidebar.getByRole('button', { name }).click();
const countOf = async (name) => (await ui.request('overview')).counts[0][name];

test('first run: the old spam that is ticked is accepted in one step, and goes where nothing is purged', async () => {
  const { accountId } = (await ui.request('overview')).counts[0];
  const [inboxBefore, junkBefore] = [await inbox(), await mailbox.subjects('Junk')];
  // Blocking some senders fills the list whatever the model makes of so little mail.
  const { rows: old } = await ui.request('list', { view: 'inbox', accountId, offset: 0, limit: 3 });
  for (const { fromAddress: pattern } of old)
    await ui.request('addSender', { accountId, pattern, kind: 'block' });
  await eventually(() => countOf('foundSpam')).toBeGreaterThanOrEqual(3);
  await ui.page.getByRole('group', { name: 'Likely spam in the Inbox' }).first().getByRole('button').click();
  await ui.button(/^Move all \d+ out of the Inbox/).waitFor();
  const { rows } = await ui.request('list', { view: 'found-spam', accountId, offset: 0, limit: 50 });
  expect(rows.every(({ verdict }) => verdict === 'spam')).toBe(true);
  // The model is still learning from the blocks, and may yet change its mind about the rest of the list.
  const [spared, ...chosen] = old;
  for (const { subject, fromAddress } of chosen)
    await ui
      .row(subject)
      .filter({ hasText: fromAddress })
      .getByRole('checkbox', { checked: false })
      .first()
      .click();
  await ui.page.getByRole('searchbox').fill('xyzzy');
  await ui.button('Clear search').click();
  await ui.button(`Move ${chosen.length} selected out of the Inbox`).dblclick();

  await eventually(async () => (await inbox()).length).toBe(inboxBefore.length - chosen.length);
  expect(await inbox()).toContain(spared.subject);
  expect(await mailbox.subjects('Junk')).toEqual(junkBefore);
  await ui.toast.getByText(`Moved ${chosen.length} messages · now in Mailsift Old Spam`).waitFor();
  await ui.goTo('Activity');
  await ui.button(`Undo all ${chosen.length}`).click();
  await eventually(async () => (await inbox()).sort()).toEqual(inboxBefore.sort());
  await ui.goTo('First look');

  await ui.button('Start reviewing').click();
  await ui.goTo('First look');
  await ui.button(/^Leave the rest/).click();
  for (const { id } of await ui.request('senders')) await ui.request('removeSender', { id });
  await ui.sidebar.getByRole('link', { name: 'First look' }).waitFor({ state: 'detached' });
  await ui.sees('Review only');
});

test('keys work straight after a click, and the menu has the same commands', async () => {
  await chooseAccount(accounts[0].address);
  await ui.goTo('Inbox');
  const subjects = await ui.subjects();
  const before = (await inbox()).length;
  await ui.rows.nth(2).click();
  await ui.press('j');
  await eventually(ui.currentSubject).toBe(subjects[3]);
  await ui.press('k');
  await eventually(ui.currentSubject).toBe(subjects[2]);

  for (const key of ['x', 'j', 'x']) await ui.press(key);
  await ui.sees('2 messages selected');
  await ui.press('!');
  await ui.toast.getByText('Marked 2 messages as spam').waitFor();
  expect(await ui.currentSubject()).toBe(subjects[4]);
  await eventually(async () => (await inbox()).length).toBe(before - 2);
  await ui.press('z');
  await eventually(async () => (await inbox()).length).toBe(before);
  await ui.sees('2 messages selected');
  expect(await ui.currentSubject()).toBe(subjects[3]);
  await ui.press('Escape');

  await ui.app.evaluate(({ Menu }) => {
    if (!globalThis.clicked) Menu.getApplicationMenu().getMenuItemById('markSpam').click();
    globalThis.clicked = true;
  });
  await eventually(async () => (await inbox()).length).toBe(before - 1);
  await ui.press('ControlOrMeta+z');
  await eventually(async () => (await inbox()).length).toBe(before);

  await ui.press('?');
  await ui.dialog.getByText('Mark as not spam').waitFor();
  await ui.press('!');
  await ui.press('Escape');
  await ui.dialog.waitFor({ state: 'detached' });
  expect(await countOf('inbox')).toBe(before);
});

test('search finds English and two-character Chinese words, and typing gives no commands', async () => {
  await mailbox.deliver('INBOX', letter({ subject: 'Allotment', text: 'The gazebo is up!' }));
  await mailbox.deliver('INBOX', letter({ subject: '周末安排', text: '我们去看熊猫怎么样' }));
  await ui.row('周末安排').waitFor();
  // The sign of waiting can be gone again before a poll would see it.
  const wait = ui.page.locator('.search').getByRole('status');
  await wait.evaluate((element) => {
    const note = () => (window.said = (window.said ?? '') + element.textContent);
    new MutationObserver(note).observe(element, { childList: true });
  });
  await ui.press('/');
  await ui.page.keyboard.type('gazebo');
  await eventually(ui.subjects).toEqual(['Allotment']);
  expect(await ui.page.evaluate(() => window.said)).toContain('Searching…');
  await eventually(() => wait.textContent()).toBe('');
  await ui.page.getByRole('searchbox').fill('熊猫');
  await eventually(ui.subjects).toEqual(['周末安排']);
  await ui.page.getByRole('searchbox').fill('xyzzy"*');
  await ui.button('Clear search').click();
  await ui.row('周末安排').waitFor();
  expect((await ui.request('activity', { accountId: null, offset: 0, limit: 1 })).entries[0].state).toBe(
    'undone',
  );
});

test('near-identical mail is settled together, but never a real notice with its forgery', async () => {
  const notice = {
    from: 'Larch Bank <alerts@larch.example>',
    subject: 'Larch statement',
    text: 'Your monthly Larch statement can now be viewed in online banking. Sign in to download it and check your recent payments.',
  };
  for (const result of ['fail', 'fail', 'fail', 'pass']) {
    await mailbox.deliver('Junk', letter({ ...notice, headers: [authenticated('larch.example', result)] }));
  }
  await ui.press('ControlOrMeta+r');
  const query = { accountId: null, offset: 0, limit: 200 };
  const listed = async (view) =>
    (await ui.request('list', { ...query, view })).rows.filter(({ subject }) => subject === notice.subject);
  const groups = async () => [...(await listed('spam')), ...(await listed('rescue'))];
  await eventually(
    async () => new Set((await groups()).map(({ ids, authentication }) => `${ids.length} ${authentication}`)),
  ).toEqual(new Set(['3 fail', '1 pass']));

  await ui.goTo((await listed('spam')).some(({ ids }) => ids.length === 3) ? 'Spam' : 'Rescue');
  const group = ui.row('Larch').filter({ hasText: '3 alike' }).and(ui.page.locator('[aria-current]'));
  while (!(await group.count())) await ui.press('j');
  await ui.reader.getByText('Failed authentication').waitFor();
  await ui.press('g');
  await eventually(async () => (await inbox()).filter((subject) => subject === notice.subject).length).toBe(
    3,
  );
  await ui.press('z');
  await eventually(inbox).not.toContain(notice.subject);
});

test('good mail in Junk is offered for rescue, the oldest as urgent, and the log undoes the move', async () => {
  const subject = 'Photos from the walk';
  const text =
    'Hi Robin, thanks for Saturday. I have put the photos in our shared folder. See you at the meeting next week.';
  await mailbox.deliver(
    'Junk',
    letter({ subject, text, headers: [authenticated('field.example', 'pass')] }),
    { date: new Date(Date.now() - 27 * 86_400_000) },
  );
  await ui.press('ControlOrMeta+r');
  await ui.goTo('Rescue');
  await ui.row(subject).getByText('May be purged soon').click();
  await ui.button('Not spam').click();
  await eventually(inbox).toContain(subject);

  await ui.goTo('Activity');
  const entry = ui.page.getByRole('listitem').filter({ hasText: subject });
  await entry.getByText('You marked it as not spam · Junk → INBOX').waitFor();
  await entry.getByRole('button').click();
  await eventually(() => mailbox.subjects('Junk')).toContain(subject);
  await entry.getByText('Undone').waitFor();
});

test('new spam is flagged until it has been reviewed', async () => {
  await ui.goTo('Spam');
  await ui.button('Turn on automatic moving').click();
  await ui.toast.getByText(`New spam to ${accounts[0].address} will now move to Junk.`).waitFor();
  const [{ source }] = await mailbox.list('Junk');
  await mailbox.deliver('INBOX', Buffer.concat([Buffer.from('X-Copy: 2\r\n'), source]));
  await ui.sees(/\d new since your last review/);
  // From the very end, so that the way round to the top is taken.
  await ui.page.getByRole('grid').press('End');
  await ui.button('Show next new').click();
  await ui.page.locator('.row[aria-current]').getByText('New', { exact: true }).waitFor();
  await ui.button('Mark as reviewed').click();
  await eventually(() => countOf('freshSpam')).toBe(0);
});

test('a long list is paged, and keeps its place as mail arrives', async () => {
  const before = await countOf('inbox');
  server.fill(
    accounts[0].address,
    'INBOX',
    Array.from({ length: 600 }, (_, number) =>
      letter({ subject: `Minutes ${number}`, text: 'Hi Robin, here are the notes from the meeting.' }),
    ),
  );
  await ui.request('updateAccount', {
    accountId: (await ui.request('overview')).accounts[0].id,
    moving: false,
  });
  await ui.goTo('Inbox');
  const grid = ui.page.getByRole('grid');
  await eventually(() => grid.getAttribute('aria-rowcount')).toBe(String(before + 600));
  await grid.press('End');
  await eventually(() => ui.page.locator('.row[aria-current]').getAttribute('aria-rowindex')).toBe(
    String(before + 600),
  );
  expect(await ui.rows.count()).toBeLessThan(40);

  await grid.evaluate((element) => element.scrollTo(0, element.scrollHeight / 2));
  await ui.row('Minutes').nth(9).click();
  const current = ui.page.locator('.row[aria-current]');
  const place = async () => [await ui.currentSubject(), (await current.boundingBox()).y];
  const placeBefore = await place();
  await mailbox.deliver('INBOX', letter({ subject: 'Just in' }), { date: new Date(Date.now() + 60_000) });
  await eventually(() => grid.getAttribute('aria-rowcount')).toBe(String(before + 601));
  expect(await place()).toEqual(placeBefore);

  await ui.press('ControlOrMeta+a');
  await ui.sees(`${before + 601} messages selected`);
});
