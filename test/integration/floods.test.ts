import { afterAll, beforeAll, expect, test } from 'vitest';
import { DAY } from '../../main/engine/time.ts';
import { FLOOD_FOLDER } from '../../shared/floods.ts';
import { signUps } from '../support/flood.ts';
import { checkedBy, letter, letters, OWN_SERVER, sourcesOf } from '../support/letters.ts';
import { storedMeanings } from '../support/meanings.ts';
import { startServer } from '../support/syncing.ts';
import { trainedAccount } from '../support/trained-account.ts';

let server;
beforeAll(async () => void (server = await startServer('full')));
afterAll(() => server.stop());

const fromBank = (Subject) =>
  letter('receipt', {
    From: 'alerts@bank.example',
    Subject,
    ...checkedBy(OWN_SERVER, 'pass', 'bank.example'),
  });
const floodOf = async ({ engine }) => (await engine.accounts())[0].flood;

async function flooded(count = 150) {
  const account = await trainedAccount(server, {
    moving: false,
    prepare: ({ fill }) => fill('INBOX', [fromBank('Your statement')]),
  });
  const [alert, order] = [
    fromBank('New sign-in to your account'),
    letter('receipt', { Subject: 'Your order is confirmed' }),
  ];
  await server.fill(
    account.address,
    'INBOX',
    sourcesOf([...signUps(count / 2), alert, order, ...signUps(count / 2)]),
  );
  await account.sync();
  const answer = async (aside) => {
    const action = await account.requests.answerFlood({ accountId: account.accountId, aside });
    await account.sync();
    return action;
  };
  return { account, alert, order, answer };
}

test('a flood is shown with what it hides, and is set aside without teaching anything', async () => {
  const { account, alert, order, answer } = await flooded();
  expect(await floodOf(account)).toMatchObject({ count: 150, inInbox: 150 });
  const companions = await account.requests.floodCompanions({ accountId: account.accountId });
  expect(companions.map(({ subject }) => subject)).toEqual([alert.subject]);

  const learnt = storedMeanings(account.home);
  expect(await answer(true)).toMatchObject({ cause: 'flood', count: 150 });
  expect(await answer(true)).toBeNull();
  expect(await account.mailbox.list(FLOOD_FOLDER)).toHaveLength(150);
  expect([await account.folderOf(alert), await account.folderOf(order)]).toEqual(['INBOX', 'INBOX']);
  expect(storedMeanings(account.home)).toEqual(learnt);

  const [late] = signUps(1);
  await account.receive(late);
  expect([await account.folderOf(late), await floodOf(account)]).toEqual([FLOOD_FOLDER, null]);
});

test('a sign-up that was put back stays, when the flood is set aside again', async () => {
  const { account, answer } = await flooded(30);
  await answer(true);
  const [wanted] = await account.mailbox.list(FLOOD_FOLDER);
  await account.moveElsewhere(wanted, FLOOD_FOLDER, 'INBOX');
  await account.sync();
  await answer(true);
  expect(await account.folderOf(wanted)).toBe('INBOX');
});

test('sign-ups of many weeks are no flood, though one sync fetches them all', async () => {
  const account = await trainedAccount(server, { moving: false });
  for (const [at, { source }] of signUps(30).entries())
    await account.mailbox.deliver('INBOX', source, { date: new Date(Date.now() - (at + 2) * DAY) });
  await account.sync();
  expect(await floodOf(account)).toBeNull();

  await account.fill('INBOX', signUps(26));
  await account.sync();
  await account.sync();
  expect(await floodOf(account)).toMatchObject({ count: 26 });
});

test('after an undo the flood is back with what followed it, and no more of it is moved', async () => {
  const { account, answer } = await flooded(30);
  await answer(true);
  await account.receive(...signUps(2));
  await account.engine.undo(undefined, () => account.sync());
  await account.receive(...signUps(2));
  expect(await account.mailbox.list(FLOOD_FOLDER)).toEqual([]);
});

test('a flood that is left where it is is told once', async () => {
  const { account, answer } = await flooded(30);
  expect(await answer(false)).toBeNull();
  await account.receive(...signUps(30));
  expect([await floodOf(account), await account.mailbox.folders()]).toEqual([
    null,
    expect.not.arrayContaining([FLOOD_FOLDER]),
  ]);
});

test('a busy day with a few sign-ups is no flood', async () => {
  const account = await trainedAccount(server);
  await account.fill('INBOX', [...signUps(10), ...letters('good', 60), ...letters('receipt', 40)]);
  await account.sync();
  expect(await floodOf(account)).toBeNull();
});
