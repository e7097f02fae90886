import { expect, test } from 'vitest';
import { withSortedMailboxes } from './sorted-mailboxes.ts';
import { eventually } from './window.ts';

let ui, accounts, mailbox;
withSortedMailboxes((world) => ({ ui, accounts, mailbox } = world));

const card = (name) => ui.page.getByRole('region', { name, exact: true });
const lesson = (text) =>
  ui.page.locator('.lessons > li').filter({ hasText: text }).filter({ hasText: accounts[0].address });
const spamExamples = async () => (await ui.request('overview')).accounts[0].model?.spamExamples;

test('a lesson can be opened, forgotten and brought back with z', async () => {
  await ui.goTo('Lessons');
  const junk = lesson('from Junk, when it was first read');
  await eventually(spamExamples).toBeGreaterThan(20);
  const before = await spamExamples();
  await ui.button('Messages', junk).click();
  await eventually(() => junk.locator('.lesson-messages li').count()).toBe(25);
  await ui.button('Older', junk).click();
  await junk.getByText(`of ${before}`).waitFor();
  expect(await ui.accessibilityFindings()).toEqual([]);

  await junk.getByRole('button', { name: /^Forget/ }).click();
  await ui.toast.getByText(`Forgot a lesson of ${before} messages`).waitFor();
  await junk.getByText('Forgotten', { exact: true }).waitFor();
  await eventually(spamExamples).toBe(0);
  await ui.press('z');
  await eventually(spamExamples).toBe(before);
});

test('Junk emptied into the archive elsewhere raises a question, and nothing is learnt until it is answered', async () => {
  const before = await spamExamples();
  await ui.goTo('Inbox');
  await mailbox.move(
    'Junk',
    (await mailbox.list('Junk')).map(({ uid }) => uid),
    'Archive',
  );
  await ui.press('ControlOrMeta+r');
  await ui.button('Decide').click();
  const moved = lesson('moved in another client');
  await moved.getByText('Waits for you').waitFor();
  await eventually(spamExamples).toBe(before);
  await moved.getByRole('button', { name: /^Forget/ }).click();
  await ui.page.getByText('would overturn much').waitFor({ state: 'detached' });
  expect(await spamExamples()).toBe(before);
});

test('Senders shows own addresses and Chinese domains, and takes Enter', async () => {
  await ui.openSettings('Senders');
  await card('Your own addresses').getByText(accounts[0].address, { exact: true }).waitFor();
  await ui.field('Address or domain').fill('例子.中国, mailto:Ann@example.net');
  await ui.press('Enter');
  for (const sender of ['例子.中国', 'ann@example.net']) await card('Allowed').getByText(sender).waitFor();
  await ui.button(`Remove ${accounts[0].address}`).click();
  await card('Your own addresses')
    .getByText(accounts[0].address, { exact: true })
    .waitFor({ state: 'detached' });
});
