import { expect, test } from 'vitest';
import { withSortedMailboxes } from './sorted-mailboxes.ts';
import { eventually } from './window.ts';

let ui, server, accounts, mailbox;
withSortedMailboxes((world) => ({ ui, server, accounts, mailbox } = world));

test('when the person’s correspondents look like spammers too, nothing moves until they say so', async () => {
  const [{ address }] = accounts;
  const friends = Array.from({ length: 5 }, (_, index) => `friend${index}@home.example`);
  await mailbox.deliver(
    'Sent',
    `From: ${address}\nTo: ${friends.join(', ')}\nSubject: News\n\nAll is well.\n`,
  );
  await ui.press('ControlOrMeta+r');
  await eventually(async () => (await ui.request('senders')).map(({ pattern }) => pattern)).toContain(
    friends[0],
  );
  await ui.button('Turn on automatic moving').click();
  await ui.toast.getByText('New spam will now move to Junk.').waitFor();
  await ui.sees('Automatic moving is on');

  const junk = (await mailbox.list('Junk')).map(({ source }) => source.toString());
  const copies = junk.map((source) => `X-Copy: 2\r\n${source}`);
  const fromFriends = junk.map((source, index) =>
    source
      .replace(/^Authentication-Results:.*\r\n(\s.*\r\n)*/m, '')
      .replace(/^From:.*/m, `From: ${friends[index % friends.length]}`),
  );
  server.fill(address, 'INBOX', [...fromFriends, ...copies]);
  await ui.press('ControlOrMeta+r');
  await ui.sees('An unusual share of new mail looks like spam');
  expect(await ui.accessibilityFindings()).toEqual([]);
  expect(await mailbox.list('Junk')).toHaveLength(junk.length);

  await ui.button('Move to Junk').click();
  await ui.button('Move to Junk').waitFor({ state: 'detached' });
  await eventually(async () => (await mailbox.list('Junk')).length).toBeGreaterThan(junk.length);
});
