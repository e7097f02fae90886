import { afterAll, beforeAll, expect, test } from 'vitest';
import { seededRandom } from '../../main/classifier/random.ts';
import { startDovecot } from '../support/dovecot.ts';
import { startProxy } from '../support/imap-proxy.ts';
import { letters, sourcesOf } from '../support/letters.ts';
import { letter } from './mail.ts';
import { addAccount, eventually, makeHome, openWindow } from './window.ts';

const ADDRESS = 'robin@example.com';
const DECISIONS = 200;

const home = makeHome();
let server, proxy, mailbox, ui;

const random = seededRandom(14);
const pick = (items) => items[Math.floor(random() * items.length)];
const word = () => Array.from({ length: 6 }, () => pick('abcdefghiklmnoprstuvwy')).join('');
const LEANINGS = [
  '',
  'lucky winner',
  'cheap pills, cash prize, free bonus',
  'seminar notes',
  'review the draft budget',
];
let written = 0;

/** Mail on topics that the model has not met, so that deciding one message changes its mind about others. */
function doubtful(count) {
  const topics = Array.from({ length: count / 2 }, () => Array.from({ length: 12 }, word));
  return Array.from({ length: count }, () => {
    const [number, topic] = [++written, pick(topics)];
    const text = `${Array.from({ length: 30 }, () => pick(topic)).join(' ')} ${pick(LEANINGS)}`;
    return letter({ from: `writer@${word()}.example`, subject: `Note ${number}.`, text });
  });
}

/** Mail that is left to the person whichever way the model has come to lean. */
const unreadable = () =>
  letter({ from: `writer@${word()}.example`, subject: `Note ${++written}.`, text: '\ufffd'.repeat(40) });

/** Reads the subject of the open message. If the list has run dry, more mail comes first. */
async function nextSubject() {
  await ui.page.locator('.message[aria-busy=false], .placeholder').waitFor();
  const [subject] = await ui.page.locator('.message[aria-busy=false] .message-heading h2').allTextContents();
  if (subject) return subject;
  server.fill(ADDRESS, 'INBOX', [...doubtful(10), ...Array.from({ length: 5 }, unreadable)]);
  await ui.page.waitForTimeout(500);
  return nextSubject();
}

const marks = async () =>
  (await ui.request('activity', { accountId: null, offset: 0, limit: 500 })).entries.filter(
    ({ cause, state }) => cause.startsWith('marked') && state !== 'undone',
  );
const marked = async () => (await marks()).map(({ subject, cause }) => `${subject} ${cause}`);

beforeAll(async () => {
  server = await startDovecot();
  proxy = await startProxy(server);
  mailbox = server.mailbox(ADDRESS);
  server.fill(ADDRESS, 'INBOX', sourcesOf(letters('good', 40)), { seen: true });
  server.fill(ADDRESS, 'Junk', sourcesOf(letters('spam', 40)));
  // Nothing moves unasked, so the server shows the person's decisions alone.
  await addAccount(home, proxy, ADDRESS, '--review-only');
  ui = await openWindow(home);
  await ui.synced(1);
});

afterAll(async () => {
  await ui?.close();
  await proxy.stop();
  await server.stop();
  home.remove();
});

test(
  '200 messages are cleared by keyboard while mail arrives and the model learns',
  { timeout: 600_000 },
  async () => {
    const accountId = (await ui.request('overview')).accounts[0].id;
    server.fill(ADDRESS, 'INBOX', doubtful(60));
    await ui.goTo('Unsure');
    const intended = new Map();

    while (intended.size < DECISIONS) {
      if (random() < 0.4) server.fill(ADDRESS, 'INBOX', doubtful(3));
      const subject = await nextSubject();

      // Now and then the message is judged again for certain while it is being read.
      if (intended.size % 25 === 10 && !(await ui.reader.getByText('Looks like spam').count())) {
        const pattern = await ui.page.locator('.message-sender [dir=ltr]').textContent();
        await ui.request('addSender', { accountId, pattern, kind: 'block' });
        await ui.reader.getByText('The sender is on your blocked list.').waitFor();
      }
      await ui.page.waitForTimeout(pick([0, 0, 0, 30, 100, 300]));
      const isSpam = random() < 0.5;
      if (random() < 0.05) {
        await ui.press(isSpam ? 'g' : '!');
        await ui.press('z');
        await ui.toast.getByText(/^Undone/).waitFor();
        await ui.shows(subject);
      }
      await ui.press(isSpam ? '!' : 'g');
      expect(intended.has(subject), `${subject} came up twice`).toBe(false);
      intended.set(subject, isSpam);
    }

    const meant = (spam) =>
      [...intended].flatMap(([subject, isSpam]) => (isSpam === spam ? subject : [])).sort();
    const notesIn = async (folder, isWanted = (_) => true) =>
      (await mailbox.list(folder))
        .filter((message) => message.subject.startsWith('Note') && isWanted(message))
        .map(({ subject }) => subject)
        .sort();
    await eventually(() => notesIn('Junk')).toEqual(meant(true));
    await eventually(() => notesIn('INBOX', ({ flags }) => flags.includes('$NotJunk'))).toEqual(meant(false));
    expect(await notesIn('INBOX')).toHaveLength(written - meant(true).length);
    expect(await marks()).toHaveLength(DECISIONS);
  },
);

async function openNew(subject, more = {}) {
  await mailbox.deliver('INBOX', letter({ subject, ...more }), {
    date: new Date(Date.now() + 1000 * ++written),
  });
  await ui.goTo('Activity');
  await ui.goTo('Inbox');
  await ui.row(subject).click();
  await ui.shows(subject);
}

test('the open message stays on screen while mail arrives, and says what becomes of it', async () => {
  await openNew('Stay with me', { from: 'pat@stay.example' });
  const client = await mailbox.connection();
  for (const source of doubtful(20))
    await client.append('INBOX', source, [], new Date(Date.now() + 1000 * written));
  const current = ui.page.locator('.row[aria-current]');
  await eventually(() => current.getAttribute('aria-rowindex')).toBe('21');
  const [row, grid] = [await current.boundingBox(), await ui.page.getByRole('grid').boundingBox()];
  expect(row.y + row.height).toBeLessThanOrEqual(grid.y + grid.height + 1);

  await mailbox.move('INBOX', await mailbox.uidOf('INBOX', 'Stay with me'), 'Junk');
  await ui.reader.getByText('It has been moved to Junk.').waitFor();
  await mailbox.purge('Junk', await mailbox.uidOf('Junk', 'Stay with me'));
  await ui.press('ControlOrMeta+r');
  await ui.reader.getByText('This message has been deleted or moved away').waitFor();
  const before = await marked();
  await ui.press('!');
  expect([await ui.currentSubject(), await marked()]).toEqual(['Stay with me', before]);
  await ui.press('ArrowDown');
  await ui.row('Stay with me').waitFor({ state: 'detached' });
});

test('a double click, and a key that outruns a search, decide nothing further', async () => {
  const before = await marked();
  await openNew('Clicked twice');
  await ui.button('Spam', ui.reader).dblclick({ delay: 60 });
  await eventually(marked).toEqual(['Clicked twice marked-spam', ...before]);
  await ui.toast.getByText('Marked “Clicked twice” as spam · now in Junk').waitFor();
  await ui.button('Undo', ui.toast).dblclick({ delay: 60 });
  await ui.shows('Clicked twice');
  await ui.toast.getByText(/^Undone/).waitFor();

  // In one task, so that no answer can come between.
  await ui.page.getByRole('searchbox').evaluate((box) => {
    box.focus();
    document.execCommand('insertText', false, 'Note');
    for (const key of ['Enter', 'g'])
      document.activeElement.dispatchEvent(new KeyboardEvent('keydown', { key, bubbles: true }));
  });
  await ui.shows(/^Note/);
  expect(await marked()).toEqual(before);
});

test('a key decides nothing while one message is ticked and another is open', async () => {
  const before = await marked();
  await openNew('Being read');
  await openNew('Only ticked');
  await ui.press('x');
  await ui.row('Being read').click();
  await ui.press('!');
  await ui.toast.getByText('Nothing was marked').waitFor();
  await ui.button('Spam', ui.reader).click();
  await eventually(marked).toEqual(['Being read marked-spam', ...before]);
  await ui.button('Mark 1 selected as not spam').click();
  await eventually(marked).toEqual(['Only ticked marked-good', 'Being read marked-spam', ...before]);
});

test('a group shows its senders, one is decided apart, and the hidden ones earn no trust', async () => {
  const text =
    'The allotment society meets on the first Tuesday, and all members may bring seeds to swap with others.';
  const send = (name) =>
    mailbox.deliver('Junk', letter({ from: `${name}@plots.example`, subject: 'Seed swap', text }));
  // A block keeps them in one view. Left to the model, they may fall on both sides of a threshold.
  await ui.request('addSender', { accountId: null, pattern: 'plots.example', kind: 'block' });
  for (const name of 'abcdefg') await send(name);
  await ui.press('ControlOrMeta+r');
  const spam = async () =>
    (await ui.request('list', { view: 'spam', accountId: null, offset: 0, limit: 500 })).rows;
  await eventually(
    async () => (await spam()).find(({ subject }) => subject === 'Seed swap')?.ids,
  ).toHaveLength(7);
  await ui.goTo('Spam');
  while ((await ui.currentSubject()) !== 'Seed swap') await ui.press('j');

  const members = ui.page.getByRole('region', { name: 'Messages in this group' });
  const senders = () => members.locator('li [dir=ltr]').allTextContents();
  await eventually(senders).toHaveLength(4);
  const shown = await senders();
  await members.getByRole('listitem').nth(1).getByRole('button').click();
  await ui.page.locator('.message[aria-busy=false] .message-sender').getByText(shown[1]).waitFor();
  await ui.row('6 alike').waitFor();
  await ui.press('g');
  await ui.toast.getByText('Marked “Seed swap” as not spam').waitFor();

  await eventually(senders).toHaveLength(4);
  shown.push(...(await senders()));
  await ui.press('g');
  await ui.toast.getByText('Marked 6 messages as not spam').waitFor();
  const { id } = (await ui.request('senders')).find(({ pattern }) => pattern === 'plots.example');
  await ui.request('removeSender', { id });
  const trusted = (await ui.request('senders'))
    .map(({ pattern }) => pattern)
    .filter((address) => address.endsWith('@plots.example'));
  expect(new Set(trusted)).toEqual(new Set(shown));
  expect(trusted).toHaveLength(5);
});

test('an input method’s keys give no commands, and only the finished word is searched for', async () => {
  await openNew('会议纪要', { text: '请查收附件。' });
  await openNew('On top');
  const before = await marked();
  const session = await ui.page.context().newCDPSession(ui.page);
  const box = ui.page.getByRole('searchbox');
  async function compose(key, text) {
    await session.send('Input.dispatchKeyEvent', { type: 'rawKeyDown', key, windowsVirtualKeyCode: 229 });
    await session.send('Input.imeSetComposition', {
      text,
      selectionStart: text.length,
      selectionEnd: text.length,
    });
  }
  await ui.press('/');
  for (const text of ['j', 'ji', 'jiy', 'jiya', 'jiyao']) await compose(text.at(-1), text);
  for (const key of ['ArrowDown', 'Escape', 'Enter']) await compose(key, 'jiyao');
  expect(await box.evaluate((input) => [input.value, input.matches(':focus')])).toEqual(['jiyao', true]);
  expect(await ui.page.getByRole('heading', { level: 1 }).textContent()).toBe('Inbox');
  expect(await ui.currentSubject()).toBe('On top');

  await session.send('Input.insertText', { text: '纪要' });
  await eventually(ui.subjects).toEqual(['会议纪要']);
  expect([await box.inputValue(), await marked()]).toEqual(['纪要', before]);
  await ui.press('Enter');
  await ui.shows('会议纪要');
  await session.send('Input.dispatchKeyEvent', { type: 'keyDown', key: '！' });
  await eventually(marked).toEqual(['会议纪要 marked-spam', ...before]);
  await ui.row('会议纪要').getByText('In Junk').waitFor();
});

test('a message that could not be fetched appears once the server is back', async () => {
  await mailbox.deliver('INBOX', letter({ subject: 'Out of reach', html: '<p>All of it</p>' }));
  await eventually(
    async () => (await ui.request('listIds', { view: 'inbox', accountId: null, search: 'reach' })).length,
  ).toBe(1);
  proxy.intercept = () => 'cut';
  await ui.read('Out of reach');
  await ui.sees('could not be fetched');
  proxy.intercept = () => undefined;
  await ui.press('ControlOrMeta+r');
  await ui.page.frameLocator('iframe').getByText('All of it').waitFor();
});

test('nothing says that a message is in Junk until the server has moved it', async () => {
  const { promise: released, resolve: release } = Promise.withResolvers();
  await openNew('Slow to go');
  await ui.read('Slow to go');
  proxy.intercept = (command) => (command.startsWith('UID MOVE') ? released : undefined);
  await ui.button('Spam', ui.reader).click();
  await ui.toast.getByText('Marked “Slow to go” as spam · going to Junk').hover();
  await ui.reader.getByText('It is going to Junk').waitFor();
  await ui.row('Slow to go').getByText('Going to Junk').waitFor();
  expect(await ui.page.locator('.message-heading .hint').textContent()).toContain('INBOX');

  release();
  await ui.toast.getByText('Marked “Slow to go” as spam · now in Junk').waitFor();
  await ui.reader.getByText('It has been moved to Junk.').waitFor();
  expect(await mailbox.subjects('Junk')).toContain('Slow to go');
});

test('z takes back the last step that still stands, be it a sender’s rule', async () => {
  const before = await marked();
  for (const subject of ['Marked first', 'Marked second']) {
    await openNew(subject);
    await ui.press('g');
    await ui.toast.getByText(`Marked “${subject}”`).waitFor();
  }
  await openNew('Blocked by mistake', { from: 'kit@slip.example' });
  await ui.button('Block', ui.reader).click();
  await ui.toast.getByText('Mail from kit@slip.example is blocked').waitFor();
  await ui.press('z');
  await ui.toast.getByText('Undone for “kit@slip.example”').waitFor();
  expect((await ui.request('senders')).map(({ pattern }) => pattern)).not.toContain('kit@slip.example');
  expect(await marked()).toHaveLength(before.length + 2);

  await ui.goTo('Activity');
  await ui.button('Undo “Marked second”').click();
  await ui.toast.getByText('Undone for “Marked second”').waitFor();
  await ui.press('z');
  await ui.toast.getByText('Undone for “Marked first”').waitFor();
  expect(await marked()).toEqual(before);
});

test('after a restart z reaches nothing, and Activity still does', async () => {
  const before = await marked();
  await ui.close();
  ui = await openWindow(home);
  await ui.goTo('Activity');
  await ui.press('z');
  await ui.toast.getByText('Nothing to undo').waitFor();
  expect(await marked()).toEqual(before);
  await ui.button('Undo “会议纪要”').click();
  await eventually(() => mailbox.subjects('INBOX')).toContain('会议纪要');
});
