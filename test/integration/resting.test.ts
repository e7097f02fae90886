import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { mailOf } from '../../main/engine/learner/judge.ts';
import { startLearner } from '../../main/engine/learner/learner-thread.ts';
import { ModelKeeper } from '../../main/engine/learner/model-keeper.ts';
import { startParser } from '../../main/engine/workers/parsing/parser.ts';
import { startDovecot } from '../support/dovecot.ts';
import { letter, letters } from '../support/letters.ts';
import { until } from '../support/syncing.ts';
import { trainedAccount } from '../support/trained-account.ts';

let server;
beforeAll(async () => void (server = await startDovecot()));
afterAll(() => server.stop());

const workers = () => process.report.getReport().workers.length;
const IMPATIENT = { idlePoll: 100, poll: 100, firstRetry: 20, rest: 0 };

/** A keeper of its own on the account's data, which tells what its learners were asked. */
function keeperOf({ store, home }) {
  const calls = [];
  const noting = ([name, method]) => [name, (...parameters) => (calls.push(name), method(...parameters))];
  const start = (options) => Object.fromEntries(Object.entries(startLearner(options)).map(noting));
  const keeper = new ModelKeeper(store, home, start);
  onTestFinished(() => keeper.close());
  return { keeper, timesAsked: (name) => calls.filter((call) => call === name).length };
}

async function storedMail({ engine, store, accountId }) {
  return store.verdicts.toJudge((await engine.listAll(accountId)).map(({ id }) => id)).map(mailOf);
}

test('a learner that has rested gives the same scores, and learns nothing again', async () => {
  const account = await trainedAccount(server);
  await account.receive(...letters('receipt', 5));
  const { keeper, timesAsked } = keeperOf(account);
  const mail = await storedMail(account);
  const explained = () => keeper.ask((learner) => Promise.all([learner.judge(mail), learner.explain(mail)]));
  const [before, statuses, staged] = [await explained(), await keeper.statuses(), timesAsked('stage')];
  expect(before[0].length).toBeGreaterThan(60);

  await keeper.rest(60_000);
  expect(timesAsked('close')).toBe(0);
  await keeper.rest(0);
  await keeper.learn();
  expect(await keeper.statuses()).toEqual(statuses);
  expect([timesAsked('load'), timesAsked('close')]).toEqual([1, 1]);

  expect(await explained()).toEqual(before);
  expect([timesAsked('load'), timesAsked('stage')]).toEqual([2, staged]);
});

test('a resting learner wakes for a correction, and for a new setting', async () => {
  const account = await trainedAccount(server);
  const { keeper, timesAsked } = keeperOf(account);
  const before = await keeper.statuses();
  await keeper.rest(0);
  const receipt = letter('receipt');
  await account.receive(receipt);
  await account.mark(receipt, 'spam');
  expect(await keeper.statuses()).not.toEqual(before);

  await keeper.rest(0);
  await account.requests.updateSettings({ sharing: false });
  await keeper.learn();
  expect(timesAsked('load')).toBe(3);
});

test('categories outlast a rest without being trained again', async () => {
  const account = await trainedAccount(server, {
    prepare: async ({ mailbox, fill }) => {
      await (await mailbox.connection()).mailboxCreate('Receipts');
      fill('Receipts', letters('receipt', 30));
    },
  });
  await account.requests.setCategory({ accountId: account.accountId, path: 'Receipts', mode: 'suggest' });
  await account.receive(letter('receipt'));
  const { keeper, timesAsked } = keeperOf(account);
  const mail = await storedMail(account);
  const suggested = () => keeper.askWithCategories((learner) => learner.suggestCategories(mail));
  await keeper.learn();
  const before = await suggested();
  expect(before).toContain('Receipts');
  await keeper.rest(0);
  expect(await suggested()).toEqual(before);
  expect([timesAsked('load'), timesAsked('learnCategories')]).toEqual([2, 1]);
});

test('work that comes just before or after a worker is told to end is answered', async () => {
  const account = await trainedAccount(server);
  const { keeper } = keeperOf(account);
  const mail = await storedMail(account);
  const judged = () => keeper.ask((learner) => learner.judge(mail));
  const expected = await judged();
  const [, during, , after] = await Promise.all([keeper.rest(0), judged(), keeper.rest(0), judged()]);
  expect([during, after]).toEqual([expected, expected]);

  const parser = startParser();
  onTestFinished(() => parser.close());
  const { source, subject } = letter('good');
  const parsed = async () => (await parser.parse([Buffer.from(source)]))[0].summary.subject;
  const underWay = parsed();
  parser.rest(0);
  expect(await underWay).toBe(subject);
  parser.rest(0);
  expect(await parsed()).toBe(subject);
});

test('unattended, every worker ends between arrivals, and each spam is still moved', async () => {
  const others = workers();
  const { engine, mailbox, folderOf } = await trainedAccount(server, { pace: IMPATIENT });
  expect(workers()).toBeGreaterThan(others);
  engine.watch();
  for (const spam of letters('spam', 2)) {
    await until(workers).toBe(others);
    await mailbox.deliver('INBOX', spam.source);
    await until(() => folderOf(spam)).toBe('Junk');
  }
  await until(workers).toBe(others);
  engine.attend(true);
  await until(workers).toBe(others + 2);
});
