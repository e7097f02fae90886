import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { scratchFolder } from '../../support/command-line.ts';
import { letter, letters } from '../../support/letters.ts';
import { lessonsOf, moveAll, storedMeanings } from '../../support/meanings.ts';
import { startServer } from '../../support/syncing.ts';
import { trainedAccount } from '../../support/trained-account.ts';

let server;
beforeAll(async () => void (server = await startServer('full')));
afterAll(() => server.stop());

const idsOf = async (account, mail) => (await Promise.all(mail.map(account.row))).map(({ id }) => id);
const undo = (account) => account.engine.undo(undefined, () => account.sync().catch(() => {}));
const copiesOf = (first, count) =>
  letters('receipt', count).map((copy) => ({
    ...copy,
    source: first.source.replace(first.subject, copy.subject).replace(first.messageId, copy.messageId),
  }));

async function renameJunk(account) {
  const connection = await account.mailbox.connection();
  await connection.mailboxOpen('INBOX');
  await connection.mailboxRename('Junk', 'Old');
  await account.sync();
}

describe('mail that a mistaken mark sent to Junk', () => {
  async function start() {
    const account = await trainedAccount(server);
    const [first, spam] = [letter('receipt'), letter('spam')];
    await account.receive(first);
    await account.mark(first, 'spam');
    const later = copiesOf(first, 2);
    await account.receive(...later, spam);
    const places = () => Promise.all([first, ...later, spam].map(account.folderOf));
    expect(await places()).toEqual(['Junk', 'Junk', 'Junk', 'Junk']);
    return { account, first, places };
  }
  const PUT_RIGHT = ['INBOX', 'INBOX', 'INBOX', 'Junk'];

  test('comes back with its undo, and is counted', async () => {
    const { account, first, places } = await start();
    expect(await undo(account)).toMatchObject({
      subject: first.subject,
      folder: 'INBOX',
      returned: 2,
      stayed: 0,
      waiting: false,
    });
    expect(await places()).toEqual(PUT_RIGHT);
  });

  test('stays back after one undo too many', async () => {
    const { account, places } = await start();
    await undo(account);
    expect([await undo(account), await places()]).toEqual([null, PUT_RIGHT]);
  });

  test('comes back from a Junk that has been renamed', async () => {
    const { account, places } = await start();
    await renameJunk(account);
    expect(await undo(account)).toMatchObject({ returned: 2, stayed: 0, waiting: false });
    expect(await places()).toEqual(['INBOX', 'INBOX', 'INBOX', 'Old']);
  });

  test('stays in a folder where the person has put it', async () => {
    const { account, places } = await start();
    await account.mailbox.create('Kosz stary');
    await moveAll(account, 'Junk', 'Kosz stary');
    await account.sync();
    expect(await undo(account)).toMatchObject({ returned: 0, stayed: 1 });
    expect(await places()).toEqual(Array(4).fill('Kosz stary'));
  });

  test('comes back when the mark is reversed on a phone', async () => {
    const { account, first, places } = await start();
    await account.moveElsewhere(first, 'Junk', 'INBOX');
    await account.sync();
    expect(await places()).toEqual(PUT_RIGHT);
  });

  test('comes back when the lesson is forgotten', async () => {
    const { account, places } = await start();
    const [{ id }] = await account.requests.lessons({ accountId: null });
    expect(await account.requests.answerLesson({ id, learn: false })).toMatchObject({
      count: 1,
      returned: 2,
    });
    await account.sync();
    expect((await places()).slice(1)).toEqual(PUT_RIGHT.slice(1));
  });
});

describe('an undo after a rescue', () => {
  async function start() {
    const rescued = letter('receipt');
    const account = await trainedAccount(server, { prepare: ({ fill }) => fill('Junk', [rescued]) });
    await account.mark(rescued, 'good');
    return { account, rescued, before: storedMeanings(account.home) };
  }

  test('and a block ends the block, and brings back what it junked', async () => {
    const { account, rescued, before } = await start();
    const blocked = letter('good', { From: 'a@noisy.example' });
    await account.requests.addSender({ accountId: null, pattern: 'noisy.example', kind: 'block' });
    await account.receive(blocked);
    expect(await account.folderOf(blocked)).toBe('Junk');
    expect(await undo(account)).toMatchObject({
      cause: 'changed-rule',
      subject: 'noisy.example',
      returned: 1,
    });
    expect(await Promise.all([rescued, blocked].map(account.folderOf))).toEqual(['INBOX', 'INBOX']);
    expect(storedMeanings(account.home)).toEqual(before);
  });

  test('and learning from files forgets the files', async () => {
    const { account, rescued, before } = await start();
    const path = scratchFolder();
    letters('good', 5).forEach(({ source }, at) => writeFileSync(join(path, `${at}.eml`), source));
    await account.engine.train([{ label: 'spam', path }], null);
    expect(await undo(account)).toMatchObject({ cause: 'learnt-lesson', count: 5 });
    expect([await account.folderOf(rescued), storedMeanings(account.home)]).toEqual(['INBOX', before]);
  });

  test('and changes of rules takes them back one by one', async () => {
    const { account, rescued } = await start();
    const { requests, accountId } = account;
    const rules = async () => (await requests.senders()).map((rule) => ({ ...rule, id: 0 }));
    const remove = async (sender) =>
      requests.removeSender((await requests.senders()).find(({ pattern }) => pattern === sender));
    const pattern = 'a@noisy.example';
    const earlier = [];
    for (const change of [
      () => requests.addSender({ accountId, pattern, kind: 'allow' }),
      () => requests.addSender({ accountId: null, pattern: `${pattern}, other.example`, kind: 'block' }),
      () => remove(pattern),
      () => remove(account.address),
      async () => remove((await account.row(rescued)).fromAddress),
    ]) {
      earlier.unshift(await rules());
      await change();
    }
    for (const expected of earlier) {
      await undo(account);
      expect(await rules()).toEqual(expected);
    }
    expect(await undo(account)).toMatchObject({ cause: 'marked-good' });
  });
});

describe('a whole Inbox marked as spam', () => {
  const SENDERS = Array.from({ length: 6 }, (_, at) => `colleague${at}@colleagues.example`);
  const fromEach = (count) => SENDERS.flatMap((From) => letters('good', count, { From }));
  async function start() {
    const mail = fromEach(8);
    const account = await trainedAccount(server, { good: 25, prepare: ({ fill }) => fill('INBOX', mail) });
    const before = storedMeanings(account.home);
    await account.requests.mark({ ids: await idsOf(account, mail), label: 'spam' });
    return { account, before };
  }

  test('moves, but its lesson waits, and its undo leaves no question', async () => {
    const { account, before } = await start();
    const later = fromEach(1);
    await account.receive(...later);
    expect((await lessonsOf(account))[0]).toBe('marked waiting 48/0');
    expect(await account.mailbox.list('INBOX')).toHaveLength(25 + later.length);
    await undo(account);
    expect([storedMeanings(account.home), (await account.engine.accounts())[0].waitingLessons]).toEqual([
      before,
      0,
    ]);
  });

  test('and confirmed still holds back the mail of those who were always good, and moving that can be undone', async () => {
    const { account } = await start();
    const { requests, accountId } = account;
    await requests.answerLesson({ id: (await requests.lessons({ accountId }))[0].id, learn: true });
    const later = SENDERS.flatMap((From) => letters('spam', 2, { From }));
    await account.receive(...later);
    const [{ heldBack }] = await account.engine.accounts();
    expect(heldBack).toBeGreaterThanOrEqual(10);
    await requests.releaseHeldBack({ accountId, move: true });
    await account.sync();
    expect(await undo(account)).toMatchObject({ cause: 'sorted', count: heldBack, folder: 'INBOX' });
    expect(await account.mailbox.list('INBOX')).toHaveLength(25 + later.length);
  });
});

test('a message is back in its view with its earlier score, whatever the model does next', async () => {
  const mixed = Array.from({ length: 8 }, () => {
    const [good, spam] = [letter('good'), letter('spam')];
    return { ...good, source: good.source + spam.source.split('\r\n\r\n')[1] };
  });
  const account = await trainedAccount(server, {
    moving: false,
    prepare: ({ fill }) => fill('INBOX', mixed),
  });
  const judged = async (mail) =>
    account.row(mail).then(({ verdict, score, folder }) => ({ verdict, score, folder }));
  for (const [at, mail] of mixed.entries()) {
    const before = await judged(mail);
    await account.mark(mail, at % 2 ? 'spam' : 'good');
    await undo(account);
    await account.engine.judgeAgain();
    expect(await judged(mail)).toEqual(before);
  }
});

describe('an undo says so', () => {
  async function marked() {
    const account = await trainedAccount(server);
    const mail = letter('good');
    await account.receive(mail);
    await account.mark(mail, 'spam');
    return { account, mail };
  }

  test.for([true, false])('when another client has moved the message on (seen before: %s)', async (seen) => {
    const { account, mail } = await marked();
    await account.moveElsewhere(mail, 'Junk', 'Trash');
    if (seen) await account.sync();
    expect(await undo(account)).toMatchObject({ count: 1, stayed: 1, waiting: false });
    expect([await account.folderOf(mail), account.lessonOf(mail)]).toEqual(['Trash', null]);
  });

  test('when another client has purged the marked message, whose lesson still goes', async () => {
    const { account, mail } = await marked();
    await account.mailbox.purge('Junk', await account.mailbox.uidOf('Junk', mail.subject));
    await account.sync();
    expect(await undo(account)).toMatchObject({ count: 1, stayed: 1, subject: mail.subject, folder: null });
    expect(account.lessonOf(mail)).toBe(null);
  });

  test.for([1, 2])(
    'when another client has purged one of %i messages that were only moved',
    async (count) => {
      const account = await trainedAccount(server);
      const { requests, accountId, mailbox, sync } = account;
      await requests.addSender({ accountId, pattern: 'noisy.example', kind: 'block' });
      const mail = letters('spam', count, { From: 'a@noisy.example' });
      await account.receive(...mail);
      await mailbox.purge('Junk', await mailbox.uidOf('Junk', mail[0].subject));
      await sync();
      const [{ actionId }] = (await requests.activity({ accountId, offset: 0, limit: 1 })).entries;
      const subject = count === 1 ? mail[0].subject : null;
      expect(await requests.undo({ actionId })).toMatchObject({ count, stayed: 1, subject });
      await sync();
      expect(await Promise.all(mail.map(account.folderOf))).toEqual(['', 'INBOX'].slice(0, count));
    },
  );

  test('when it waits for the server', async () => {
    const { account } = await marked();
    server.intercept = () => 'cut';
    onTestFinished(server.reset);
    expect(await undo(account)).toMatchObject({ stayed: 0, waiting: true });
  });
});

test('Insights counts each real mistake once, in whichever client it was put right', async () => {
  const account = await trainedAccount(server);
  const [junked, missed, slip] = [letters('spam', 4), letters('good', 2), letter('good')];
  await account.receive(...junked, ...missed, slip);
  const { entries } = await account.requests.activity({ accountId: null, offset: 0, limit: 9 });
  await account.requests.undo({ entryId: entries.find(({ subject }) => subject === junked[0].subject).id });
  await account.moveElsewhere(junked[1], 'Junk', 'INBOX');
  await account.moveElsewhere(missed[0], 'INBOX', 'Junk');
  await account.mark(junked[2], 'good');
  await account.mark(missed[1], 'spam');
  for (const label of ['spam', 'good']) await account.mark(slip, label);
  const { days } = await account.requests.insights({ accountId: null });
  expect(days.at(-1)).toMatchObject({ falseAlarms: 3, missedSpam: 2 });
});

test('Insights finds no mistake in spam that goes to an unknown trash, or along with a renamed Junk', async () => {
  const account = await trainedAccount(server, { prepare: ({ mailbox }) => mailbox.create('Kosz stary') });
  const junked = letters('spam', 3);
  await account.receive(...junked);
  await account.moveElsewhere(junked[0], 'Junk', 'Kosz stary');
  await account.sync();
  await renameJunk(account);
  const { days } = await account.requests.insights({ accountId: null });
  expect(days.at(-1)).toMatchObject({ spam: 3, falseAlarms: 0 });
});

test('the caution preview gives what each setting then really does, guards included', async () => {
  const account = await trainedAccount(server, { moving: false });
  const foreign = {
    source:
      'From: a@offers.example\r\nSubject: prize\r\nContent-Type: text/plain; charset=utf-8\r\n\r\nвы выиграли приз, заберите его сегодня же',
  };
  const mixed = [1, 2, 3, 4, 5, 6, 7].map((lines) => {
    const [spam, good] = [
      letter('spam'),
      letter('good')
        .source.split('\r\n')
        .slice(5, 5 + lines),
    ];
    return {
      source: spam.source
        .split('\r\n')
        .slice(0, 13 - lines)
        .concat(good)
        .join('\r\n'),
    };
  });
  await account.receive(foreign, ...mixed, ...letters('receipt', 3));
  const preview = await account.requests.cautionPreview();
  for (const caution of ['careful', 'eager', 'normal']) {
    await account.requests.updateSettings({ caution });
    await account.engine.judgeAgain();
    const verdicts = Object.groupBy(await account.engine.listAll(null), ({ verdict }) => verdict);
    expect(preview[caution]).toMatchObject(
      Object.fromEntries(Object.entries(verdicts).map(([verdict, rows]) => [verdict, rows.length])),
    );
  }
  expect(preview.careful.spam).toBeLessThan(preview.eager.spam);
});
