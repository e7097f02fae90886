import { expect, onTestFinished, test } from 'vitest';
import { startDovecot } from '../support/dovecot.ts';
import { letter } from './mail.ts';
import { addAccount, eventually, makeHome, openWindow } from './window.ts';

const ADDRESS = 'kim@one.example';

test('spam waits until the person has said which folder is Junk', async () => {
  const [home, server] = [makeHome(), await startDovecot({ folders: { 垃圾箱: '' } })];
  const mailbox = server.mailbox(ADDRESS);
  await mailbox.deliver('INBOX', letter({ subject: 'Hello' }));
  await addAccount(home, server, ADDRESS);
  const ui = await openWindow(home);
  onTestFinished(() => ui.close().then(server.stop).then(home.remove));
  await ui.read('Hello');
  await ui.button('Spam').click();
  await ui.sees(/Which folder is for spam/);
  await ui.button('Use “垃圾箱”').click();
  await eventually(() => mailbox.subjects('垃圾箱')).toEqual(['Hello']);
  expect(await mailbox.folders()).not.toContain('Junk');
  await ui.page.getByText(/Which folder is for spam/).waitFor({ state: 'detached' });
});
