import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { startDovecot } from '../../support/dovecot.ts';
import { commandLine, scratchFolder } from '../../support/command-line.ts';
import { letter, letters } from '../../support/letters.ts';
import { caught, lessonsOf, moveAll, storedMeanings } from '../../support/meanings.ts';
import { trainedAccount } from '../../support/trained-account.ts';

let server;
beforeAll(async () => void (server = await startDovecot()));
afterAll(() => server.stop());

const FIRST_SYNC = ['found Junk learnt 40/0', 'found INBOX learnt 0/60'];
const answer = async ({ requests }, learn) =>
  requests.answerLesson({ id: (await requests.lessons({ accountId: null }))[0].id, learn });

describe('spam that leaves Junk', () => {
  test('teaches nothing when Junk is renamed and the server makes a new one', async () => {
    const account = await trainedAccount(server);
    const before = storedMeanings(account.home);
    await (await account.mailbox.connection()).mailboxRename('Junk', 'Rubbish');
    await account.sync();
    expect(storedMeanings(account.home)).toEqual(before);
    expect(await caught(account, letters('spam', 5))).toBe(5);
  });

  test('follows a renamed Junk or category where the server makes none', async () => {
    const bare = await startDovecot({ folders: {} });
    const account = await trainedAccount(bare, {
      prepare: ({ fill }) => fill('Bills', letters('receipt', 12)),
    });
    const { accountId, requests, mailbox } = account;
    await requests.setCategory({ accountId, path: 'Bills', mode: 'suggest' });
    await account.sync();
    await account.receive(letter('good'));
    const before = storedMeanings(account.home);
    for (const [from, to] of [
      ['Junk', 'Rubbish'],
      ['Bills', 'Paid'],
    ])
      await (await mailbox.connection()).mailboxRename(from, to);
    // The pass that finds the folder gone fails, and the next lists the folders anew.
    await account.sync().catch(account.sync);
    const spam = letter('spam');
    await account.receive(spam);
    expect(await account.folderOf(spam)).toBe('Rubbish');
    expect(await requests.folders({ accountId })).toContainEqual(
      expect.objectContaining({ path: 'Paid', category: 'suggest' }),
    );
    expect(storedMeanings(account.home)).toEqual(before);
    await bare.stop();
  });

  test('teaches nothing in a folder that may be a trash, and good once it goes on to the Inbox', async () => {
    const account = await trainedAccount(server);
    await account.mailbox.create('Kosz stary');
    const before = storedMeanings(account.home);
    await moveAll(account, 'Junk', 'Kosz stary');
    await account.sync();
    expect(storedMeanings(account.home)).toEqual(before);

    const [rescued] = await account.mailbox.list('Kosz stary');
    await account.moveElsewhere(rescued, 'Kosz stary', 'INBOX');
    await account.sync();
    expect(account.lessonOf(rescued)).toBe('good from client');
  });

  test.for([true, false])('all at once for the archive waits for an answer (learn: %s)', async (learn) => {
    const account = await trainedAccount(server);
    await moveAll(account, 'Junk', 'Archive');
    await account.sync();
    expect(await lessonsOf(account)).toEqual(['moved waiting 0/40', ...FIRST_SYNC]);
    expect((await account.engine.accounts())[0].waitingLessons).toBe(1);
    expect(await caught(account, letters('spam', 5))).toBe(5);

    await answer(account, learn);
    expect(await lessonsOf(account)).toEqual(
      learn ? ['moved confirmed 0/40', FIRST_SYNC[1]] : ['moved forgotten 0/40', ...FIRST_SYNC],
    );
  });

  test('all at once and is put back leaves no question, and a rescue of the same day learnt', async () => {
    const account = await trainedAccount(server);
    const rescued = letter('receipt');
    await account.mailbox.deliver('Junk', rescued.source);
    await account.receive(letter('spam'));
    await account.moveElsewhere(rescued, 'Junk', 'INBOX');
    await account.sync();
    const before = storedMeanings(account.home);
    await moveAll(account, 'Junk', 'Archive');
    await account.sync();
    expect((await lessonsOf(account))[0]).toMatch(/^moved waiting/);
    await moveAll(account, 'Archive', 'Junk');
    await account.sync();
    expect(await lessonsOf(account)).toEqual(['moved learnt 0/1', ...FIRST_SYNC]);
    expect((await account.engine.accounts())[0].waitingLessons).toBe(0);
    expect(storedMeanings(account.home)).toEqual(before);
  });
});

test("Thunderbird's filter stops no move and teaches nothing", async () => {
  const account = await trainedAccount(server, { moving: false });
  const { accountId, requests, mailbox } = account;
  await requests.addSender({ accountId, pattern: 'noisy.example', kind: 'block' });
  const [before, after, blocked] = [
    letter('spam'),
    letter('spam'),
    letter('good', { From: 'a@noisy.example' }),
  ];
  for (const { source } of [before, blocked]) await mailbox.deliver('INBOX', source, { flags: ['NonJunk'] });
  await account.receive(after);
  await mailbox.flag('INBOX', await mailbox.uidOf('INBOX', after.subject), ['NonJunk']);
  await requests.updateAccount({ accountId, moving: true });
  await account.sync();
  await account.sync();
  for (const mail of [before, after, blocked]) expect(await account.folderOf(mail)).toBe('Junk');
  expect(await lessonsOf(account)).toEqual(FIRST_SYNC);
});

describe('a folder of good mail chosen as Junk', () => {
  async function mistaken() {
    const account = await trainedAccount(server, {
      prepare: ({ fill }) => ['Shop', 'Other'].forEach((path) => fill(path, letters('receipt', 30))),
    });
    const before = storedMeanings(account.home);
    const choose = (path) =>
      account.requests.assignFolder({ accountId: account.accountId, role: 'junk', path }).then(account.sync);
    await choose('Shop');
    return { account, before, choose };
  }

  test('waits for an answer, and the question goes when Junk is chosen again', async () => {
    const { account, before, choose } = await mistaken();
    expect(await lessonsOf(account)).toEqual(['role Junk waiting 40/0', ...FIRST_SYNC]);
    expect(storedMeanings(account.home)).toEqual(before);
    await choose('Junk');
    expect([await lessonsOf(account), storedMeanings(account.home)]).toEqual([FIRST_SYNC, before]);
  });

  test.for([['Junk', 'Shop'], ['Other']])('still waits after further choices: %s', async (paths) => {
    const { account, before, choose } = await mistaken();
    for (const path of paths) await choose(path);
    expect(await lessonsOf(account)).toEqual(['role Junk waiting 40/0', ...FIRST_SYNC]);
    expect(storedMeanings(account.home)).toEqual(before);
  });

  test('is unlearnt when Junk is chosen again, even after it was confirmed', async () => {
    const { account, before, choose } = await mistaken();
    await answer(account, true);
    expect(await lessonsOf(account)).toEqual(['found Shop learnt 30/0', FIRST_SYNC[1]]);
    await choose('Junk');
    expect(storedMeanings(account.home)).toEqual(before);
    expect(await caught(account, letters('receipt', 3))).toBe(0);
  });

  test('may teach beside the former Junk', async () => {
    const { account } = await mistaken();
    await answer(account, false);
    expect(await lessonsOf(account)).toEqual([
      'found Shop learnt 30/0',
      'role Junk forgotten 40/0',
      ...FIRST_SYNC,
    ]);
  });
});

test('an unreadable message gets its ruling or its block, and teaches nothing', async () => {
  const account = await trainedAccount(server);
  await account.requests.addSender({ accountId: null, pattern: 'noisy.example', kind: 'block' });
  const tangled = (From) => {
    const mail = letter('good', { From, 'Content-Type': 'text/html' });
    return { ...mail, source: mail.source + '<div>'.repeat(2100) };
  };
  const [marked, blocked] = [tangled('a@odd.example'), tangled('a@noisy.example')];
  await account.receive(marked, blocked);
  expect(await account.row(marked)).toMatchObject({ basis: 'unreadable' });
  expect(await account.row(blocked)).toMatchObject({ folder: 'Junk', fromAddress: 'a@noisy.example' });
  const before = (await account.engine.modelStatus())[0].spamExamples;
  await account.mark(marked, 'spam');
  expect(await account.row(marked)).toMatchObject({ folder: 'Junk', verdict: 'spam', basis: 'correction' });
  expect((await account.engine.modelStatus())[0].spamExamples).toBe(before);
});

test.for([true, false])(
  'files learnt for all accounts change the verdicts on old mail (sharing: %s)',
  async (sharing) => {
    const [old, other] = [letter('receipt'), `other-${sharing}@example.org`];
    const account = await trainedAccount(server, { prepare: ({ fill }) => fill('Junk', [old]) });
    const { requests, engine } = account;
    await requests.updateSettings({ sharing });
    await requests.addAccount({
      address: other,
      server: server.settings(other),
      login: { kind: 'password' },
      password: server.password,
      moving: true,
    });
    await account.sync();
    const before = await account.row(old);
    const folder = scratchFolder();
    letters('receipt', 30).forEach(({ source }, at) => writeFileSync(join(folder, `${at}.eml`), source));
    await engine.train([{ label: 'spam', path: folder }], null);
    expect((await account.row(old)).score).toBeGreaterThan(before.score + 0.3);
    const imported = (await requests.lessons({ accountId: null })).filter(
      ({ cause }) => cause === 'imported',
    );
    expect(imported.map(({ task }) => task).sort()).toEqual(
      sharing ? ['imported'] : [other, account.address],
    );
  },
);

test('the command line lists a lesson, opens it, forgets it and undoes that', async () => {
  const [cli, address] = [commandLine(), 'lessons@example.org'];
  for (const [folder, kind] of [
    ['INBOX', 'good'],
    ['Junk', 'spam'],
  ])
    server.fill(
      address,
      folder,
      letters(kind, 25).map(({ source }) => source),
    );
  await cli.addAccount(server, address);
  await cli.ok('sync');
  const [junk] = await cli.json('lessons');
  expect(junk).toMatchObject({
    cause: 'found',
    folder: 'Junk',
    account: address,
    count: 25,
    spam: 25,
    state: 'learnt',
  });
  expect(await cli.ok('lessons')).toContain('25 from Junk, when it was first read');
  expect(await cli.json('lessons', 'show', String(junk.id))).toHaveLength(25);
  expect(await cli.ok('lessons', 'forget', String(junk.id))).toContain('of 25 messages');
  expect(await cli.json('list', '--verdict', 'spam')).toEqual([]);
  await cli.ok('undo');
  expect((await cli.json('lessons'))[0]).toEqual(junk);
  expect((await cli.json('list', '--verdict', 'spam')).length).toBeGreaterThan(20);
  expect(await cli.run(['lessons', 'forget', '999'])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('no lesson'),
  });
});
