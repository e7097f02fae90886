import { expect, test, vi } from 'vitest';
import { UNSURE_FOLDER } from '../../shared/accounts.ts';
import { FLOOD_FOLDER } from '../../shared/floods.ts';
import { signUps } from '../support/flood.ts';
import { letter } from '../support/letters.ts';
import { withSortedMailboxes } from './sorted-mailboxes.ts';
import { eventually } from './window.ts';

let ui, server, accounts, mailbox;
const unsure = async () =>
  (await ui.request('list', { view: 'unsure', accountId: null, offset: 0, limit: 9 })).rows;
withSortedMailboxes(async (world) => {
  ({ ui, server, accounts, mailbox } = world);
  await vi.waitFor(async () => expect((await unsure()).map(({ basis }) => basis)).toContain('model'), 60_000);
});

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
  const mail = (await unsure()).find(({ basis }) => basis === 'model');
  const at = accounts.findIndex(({ address }) => address === mail.account);
  mailbox = accounts[at].mailbox;
  await ui.openSettings('Accounts');
  await ui.page.getByRole('switch', { name: 'Put unsure mail in a folder' }).nth(at).click();
  const uid = await mailbox.uidOf('INBOX', mail.subject);
  const { source } = (await mailbox.list('INBOX')).find((message) => message.uid === uid);
  await mailbox.deliver('INBOX', source.toString().replace(/^Message-ID: </im, '$&again.'));
  await eventually(() => subjectsIn(UNSURE_FOLDER)).toContain(mail.subject);
  await mailbox.move(UNSURE_FOLDER, await mailbox.uidOf(UNSURE_FOLDER, mail.subject), 'INBOX');
  await ui.goTo('Lessons');
  await ui.page.locator('.lessons > li').filter({ hasText: 'moved in another client' }).waitFor();
});
