import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { observeKeptMail } from '../../main/engine/mailbox/keeping.ts';
import { DAY } from '../../main/engine/time.ts';
import { startDovecot } from '../support/dovecot.ts';
import { letter, letters } from '../support/letters.ts';
import { trainedAccount } from '../support/trained-account.ts';

let server;
beforeAll(async () => void (server = await startDovecot()));
afterAll(() => server.stop());

describe('what moves unasked', () => {
  test('new spam does, and teaches nothing; old, read, flagged and answered mail does not', async () => {
    const [old, fresh, good] = [letter('spam'), letter('spam'), letter('good')];
    const account = await trainedAccount(server, { prepare: ({ fill }) => fill('INBOX', [old]) });
    const handled = ['\\Seen', '\\Flagged', '$MailsiftPlaced', '$MailsiftGood', '\\Answered'].map((flag) => ({
      ...letter('spam'),
      flag,
    }));
    await account.receive(fresh, good);
    expect(await account.row(old)).toMatchObject({ verdict: 'spam' });
    for (const { source, flag } of handled) {
      await account.mailbox.deliver('INBOX', source, { flags: [flag] });
      await account.sync();
    }

    expect(await account.folderOf(fresh)).toBe('Junk');
    expect(await account.flagsOf(fresh, 'Junk')).toEqual(['$MailsiftJunked']);
    for (const mail of [old, good, ...handled]) expect(await account.folderOf(mail)).toBe('INBOX');
    expect([account.lessonOf(fresh), account.lessonOf(good)]).toEqual([null, null]);
  });

  test('nothing does while there is too little to learn from', async () => {
    const account = await trainedAccount(server, { spam: 5 });
    const spam = letter('spam');
    await account.receive(spam);
    expect(await account.row(spam)).toMatchObject({ folder: 'INBOX', verdict: 'unsure' });
  });

  test('nothing does in an account that only reviews, until moving is turned on', async () => {
    const account = await trainedAccount(server, { moving: false });
    const spam = letter('spam');
    await account.receive(spam);
    expect(await account.row(spam)).toMatchObject({ folder: 'INBOX', verdict: 'spam' });
    await account.requests.updateAccount({ accountId: account.accountId, moving: true });
    await account.sync();
    expect(await account.folderOf(spam)).toBe('Junk');
  });

  test('mail that the person moves into the Inbox stays, even from a folder that is never read', async () => {
    const [filed, unseen] = [letter('spam'), letter('spam')];
    const prepare = ({ mailbox }) =>
      mailbox.deliver('Trash', filed.source, { date: new Date(Date.now() - DAY) });
    const account = await trainedAccount(server, { prepare });
    await account.moveElsewhere(filed, 'Trash', 'INBOX');
    await account.sync();
    await account.mailbox.deliver('Junk', unseen.source);
    await account.moveElsewhere(unseen, 'Junk', 'INBOX');
    await account.sync();
    expect([await account.folderOf(filed), await account.folderOf(unseen)]).toEqual(['INBOX', 'INBOX']);
  });

  test('mail that was let stay moves when its score leaps, but not when it only drifts', async () => {
    const account = await trainedAccount(server, { moving: false });
    const [drifted, leapt, good] = [letter('spam'), letter('spam'), letter('good')];
    await account.receive(drifted, leapt, good);
    const stayed = await account.row(good);
    expect(account.store.messages.get(stayed.id).sparedAtScore).toBe(stayed.score);
    for (const [mail, rise] of [
      [drifted, 0.01],
      [leapt, 0.5],
    ]) {
      const { id, score } = await account.row(mail);
      account.store.messages.update(id, { sparedAtScore: score - rise });
    }
    await account.requests.updateAccount({ accountId: account.accountId, moving: true });
    await account.sync();
    expect([await account.folderOf(drifted), await account.folderOf(leapt)]).toEqual(['INBOX', 'Junk']);
  });

  test('each copy of a repeated message is one message', async () => {
    const account = await trainedAccount(server);
    const spam = letter('spam');
    await account.receive(spam, spam);
    expect(
      (await account.mailbox.subjects('Junk')).filter((subject) => subject === spam.subject),
    ).toHaveLength(2);
    expect(
      (await account.engine.listAll(null)).filter(({ subject }) => subject === spam.subject),
    ).toHaveLength(2);
  });
});

describe('another mail client', () => {
  test('teaches spam by moving mail to Junk, and good by taking it out, for good', async () => {
    const account = await trainedAccount(server);
    const [missed, rescued, filed] = [letter('good'), letter('spam'), letter('spam')];
    await account.receive(missed, rescued, filed);
    const { id } = await account.row(rescued);

    await account.moveElsewhere(missed, 'INBOX', 'Junk');
    await account.moveElsewhere(rescued, 'Junk', 'INBOX');
    await account.moveElsewhere(filed, 'Junk', 'Archive');
    await account.sync();
    await account.sync();
    expect([missed, rescued, filed].map(account.lessonOf)).toEqual([
      'spam from client',
      'good from client',
      'good from client',
    ]);
    expect(await account.row(rescued)).toMatchObject({ id, folder: 'INBOX', verdict: 'good' });

    await account.moveElsewhere(filed, 'Archive', 'INBOX');
    await account.sync();
    expect(await account.row(filed)).toMatchObject({ folder: 'INBOX', verdict: 'good' });
  });

  test('teaches nothing good by deleting or purging Junk, and the examples outlive their messages', async () => {
    const old = letter('spam');
    const account = await trainedAccount(server, { prepare: ({ fill }) => fill('Junk', [old]) });
    const binned = letter('spam');
    await account.receive(binned);
    await account.moveElsewhere(binned, 'Junk', 'Trash');
    await account.mailbox.purge(
      'Junk',
      (await account.mailbox.list('Junk')).map(({ uid }) => uid),
    );
    await account.sync();
    account.store.upkeep.forgetGoneBefore(Date.now() + DAY);
    expect([account.lessonOf(binned), account.lessonOf(old)]).toEqual([null, 'spam from folder']);

    await account.engine.relearn();
    const next = letter('spam');
    await account.receive(next);
    expect(await account.mailbox.subjects('Junk')).toEqual([next.subject]);
  });

  test('weighs less than a correction made here, except when it rescues', async () => {
    const account = await trainedAccount(server);
    const [wanted, unwanted] = [letter('good'), letter('good')];
    await account.receive(wanted, unwanted);
    await account.mark(wanted, 'good');
    await account.mark(unwanted, 'spam');
    await account.moveElsewhere(wanted, 'INBOX', 'Junk');
    await account.moveElsewhere(unwanted, 'Junk', 'INBOX');
    await account.sync();
    expect([wanted, unwanted].map(account.lessonOf)).toEqual(['good from correction', 'good from client']);
    expect(await account.flagsOf(unwanted, 'INBOX')).toEqual(['$NotJunk']);
  });

  test('teaches by a junk keyword, in either spelling, only where a filter would not have set it', async () => {
    const account = await trainedAccount(server, { moving: false });
    const cases = [
      [letter('good'), '\\Seen', ['$Junk'], 'spam from client'],
      [letter('good'), '\\Seen', ['Junk'], 'spam from client'],
      [letter('good'), '\\Flagged', ['Junk'], null],
      [letter('spam'), '\\Seen', ['NonJunk'], null],
      [letter('spam'), 'Junk', ['NonJunk'], 'good from client'],
      [letter('spam'), '\\Seen', ['$Junk', '$NotJunk'], null],
    ];
    for (const [{ source }, flag] of cases) await account.mailbox.deliver('INBOX', source, { flags: [flag] });
    await account.sync();
    for (const [{ subject }, , flags] of cases) {
      const uid = await account.mailbox.uidOf('INBOX', subject);
      await account.mailbox.unflag('INBOX', uid, ['Junk']);
      await account.mailbox.flag('INBOX', uid, flags);
    }
    await account.sync();
    expect(cases.map(([mail]) => account.lessonOf(mail))).toEqual(cases.map((each) => each.at(-1)));
  });

  test('teaches good by answering mail, or by reading it and letting it stay', async () => {
    const account = await trainedAccount(server);
    const [answered, kept, binned, unread] = letters('good', 4, { From: 'ann@colleagues.example' });
    await account.receive(answered, kept, binned, unread);
    for (const [{ subject }, flag] of [
      [answered, '\\Answered'],
      [kept, '\\Seen'],
      [binned, '\\Seen'],
    ]) {
      await account.mailbox.flag('INBOX', await account.mailbox.uidOf('INBOX', subject), [flag]);
    }
    await account.sync();
    expect([answered, kept].map(account.lessonOf)).toEqual(['good from kept', null]);

    await account.moveElsewhere(binned, 'INBOX', 'Trash');
    await account.sync();
    observeKeptMail(account.store, account.accountId, Date.now() + 2 * DAY);
    expect([kept, binned, unread].map(account.lessonOf)).toEqual(['good from kept', null, null]);
  });
});

describe('a correction', () => {
  test('reaches the server and the model, and its undo takes back both', async () => {
    const account = await trainedAccount(server);
    const [first, waiting] = [letter('receipt'), letter('receipt')];
    waiting.source = first.source
      .replace(first.subject, waiting.subject)
      .replace(first.messageId, waiting.messageId);
    await account.receive(first, waiting);
    const before = await account.row(waiting);

    await account.mark(first, 'spam');
    expect(await account.flagsOf(first, 'Junk')).toEqual(['$Junk', '$MailsiftSpam']);
    expect(account.lessonOf(first)).toBe('spam from correction');
    expect(await account.row(waiting)).toMatchObject({ verdict: 'spam', folder: 'Junk' });

    expect(await account.requests.undo({})).toMatchObject({ cause: 'marked-spam', count: 1, returned: 1 });
    await account.sync();
    expect(await account.flagsOf(first, 'INBOX')).toEqual(['$MailsiftPlaced']);
    expect(account.lessonOf(first)).toBe(null);
    expect(await account.row(waiting)).toMatchObject({ verdict: before.verdict, folder: 'INBOX' });
  });

  test('is cancelled by a second one, and each undo goes back one step', async () => {
    const old = letter('spam');
    const account = await trainedAccount(server, { prepare: ({ fill }) => fill('Junk', [old]) });
    const state = async () => [await account.folderOf(old), account.lessonOf(old)];
    await account.mark(old, 'good');
    await account.mark(old, 'spam');
    expect(await state()).toEqual(['Junk', 'spam from correction']);
    for (const expected of [
      ['INBOX', 'good from correction'],
      ['Junk', 'spam from folder'],
    ]) {
      await account.requests.undo({});
      await account.sync();
      expect(await state()).toEqual(expected);
    }
    expect(await account.requests.undo({})).toBe(null);
  });

  test('an automatic move is logged with its cause, and once undone is not made again', async () => {
    const account = await trainedAccount(server);
    const spam = letter('spam');
    await account.receive(spam);
    const { entries } = await account.requests.activity({ accountId: null, offset: 0, limit: 9 });
    expect(entries).toMatchObject([
      { cause: 'sorted', subject: spam.subject, fromFolder: 'INBOX', toFolder: 'Junk', state: 'done' },
    ]);
    await account.requests.undo({ entryId: entries[0].id });
    await account.sync();
    await account.sync();
    expect(await account.folderOf(spam)).toBe('INBOX');
  });

  test('old mail accepted in bulk goes to an ordinary folder, teaches nothing, and comes back on undo', async () => {
    const [spam, spared, good] = [letter('spam'), letter('spam'), letter('good')];
    const prepare = ({ fill }) => [fill('INBOX', [spam, spared]), fill('Junk', [good])];
    const account = await trainedAccount(server, { moving: false, prepare });
    const { revision } = account.store.examples.state();
    const ids = [(await account.row(spam)).id, (await account.row(good)).id];
    await account.requests.acceptFound({ view: 'found-good', ids });
    await account.requests.acceptFound({ view: 'found-spam', ids });
    await account.sync();
    expect([
      await account.folderOf(spam),
      await account.folderOf(spared),
      await account.folderOf(good),
    ]).toEqual(['Mailsift Old Spam', 'INBOX', 'INBOX']);
    expect(account.store.examples.state().revision).toBe(revision);

    await account.requests.undo({});
    await account.sync();
    expect(await account.folderOf(spam)).toBe('INBOX');
  });
});

describe('other folders', () => {
  test('an Inbox kept empty learns its good mail from the archive', async () => {
    const account = await trainedAccount(server, {
      good: 0,
      prepare: ({ fill }) => fill('Archive', letters('good', 60)),
    });
    const [spam, good] = [letter('spam'), letter('good')];
    await account.receive(spam, good);
    expect([await account.folderOf(spam), (await account.row(good)).verdict]).toEqual(['Junk', 'good']);
  });

  test('a category is suggested, and filed only once that is turned on', async () => {
    const prepare = ({ fill }) => [
      fill('Receipts', letters('receipt', 80)),
      fill('Archive', letters('receipt', 6)),
    ];
    const account = await trainedAccount(server, { prepare });
    const { accountId, requests } = account;
    await requests.setCategory({ accountId, path: 'Receipts', mode: 'suggest' });
    const [receipt, good] = [letter('receipt'), letter('good')];
    await account.receive(receipt, good);
    expect(await account.row(receipt)).toMatchObject({
      folder: 'INBOX',
      verdict: 'good',
      category: 'Receipts',
    });
    expect(await account.row(good)).toMatchObject({ category: null });

    await requests.setCategory({ accountId, path: 'Receipts', mode: 'file' });
    await account.sync();
    expect([await account.folderOf(receipt), await account.folderOf(good)]).toEqual(['Receipts', 'INBOX']);
  });
});
