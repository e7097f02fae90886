import { expect, test } from 'vitest';
import { UNSURE_FOLDER } from '../../shared/accounts.ts';
import { FLOOD_FOLDER } from '../../shared/floods.ts';
import { signUps } from '../support/flood.ts';
import { letter, letters } from '../support/letters.ts';
import { withSortedMailboxes } from './sorted-mailboxes.ts';
import { eventually } from './window.ts';

let ui, server, accounts, mailbox;
withSortedMailboxes((world) => ({ ui, server, accounts, mailbox } = world));

const subjectsIn = async (folder) =>
  (await mailbox.folders()).includes(folder) ? mailbox.subjects(folder) : [];

test('a flood is told with the mail that came with it, set aside in one step, and brought back with z', async () => {
  await ui.goTo('Inbox');
  const alert = letter('receipt', { From: 'notices@harbourbank.example', Subject: 'A new payee was added' });
  await server.fill(
    accounts[0].address,
    'INBOX',
    [...signUps(40), alert].map(({ source }) => source),
  );
  await ui.press('ControlOrMeta+r');
  await ui.page.getByRole('list', { name: 'Mail from known senders' }).getByText(alert.subject).waitFor();
  expect(await ui.accessibilityFindings()).toEqual([]);

  await ui.button(`Move 40 to ${FLOOD_FOLDER}`).click();
  await eventually(() => subjectsIn(FLOOD_FOLDER)).toHaveLength(40);
  expect(await mailbox.subjects('INBOX')).toContain(alert.subject);
  await ui.page.getByText('sign-up confirmations have come').waitFor({ state: 'detached' });
  await ui.press('z');
  await eventually(() => subjectsIn(FLOOD_FOLDER)).toEqual([]);
});

test('unsure mail waits in its folder, and a move on a phone decides it', async () => {
  await ui.openSettings('Accounts');
  await ui.page.getByRole('switch', { name: 'Put unsure mail in a folder' }).first().click();
  // The model has seen none of these phrases, so some of the mail leaves it undecided.
  for (const { source } of [...letters('spam', 8), ...letters('receipt', 4)])
    await mailbox.deliver('INBOX', source);
  await eventually(() => subjectsIn(UNSURE_FOLDER)).not.toEqual([]);
  const [{ uid }] = await mailbox.list(UNSURE_FOLDER);
  await mailbox.move(UNSURE_FOLDER, uid, 'INBOX');
  await ui.goTo('Lessons');
  await ui.page.locator('.lessons > li').filter({ hasText: 'moved in another client' }).waitFor();
});

test('the sample mailboxes can be sent a flood', async () => {
  await ui.request('openSample');
  await ui.synced(2);
  await ui.button('Send a flood').click();
  await ui.button(`Move 36 to ${FLOOD_FOLDER}`).waitFor();
  await ui.page
    .getByRole('list', { name: 'Mail from known senders' })
    .getByText('harbourbank')
    .first()
    .waitFor();
  //SHOT sampleflood
});
