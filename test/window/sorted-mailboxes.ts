import { afterAll, beforeAll } from 'vitest';
import { startDovecot } from '../support/dovecot.ts';
import { fillWithSamples } from './mail.ts';
import { addAccount, makeHome, openWindow } from './window.ts';

/** For a file of stories: a window on two review-only accounts of English and Chinese mail, synced from Dovecot. */
export function withSortedMailboxes(ready) {
  const home = makeHome();
  let server, ui;

  beforeAll(async () => {
    server = await startDovecot();
    const accounts = await fillWithSamples(server);
    for (const { address } of accounts) await addAccount(home, server, address, '--review-only');
    ui = await openWindow(home);
    await ui.synced(accounts.length);
    await ready({ ui, server, home, accounts, mailbox: accounts[0].mailbox });
  });

  afterAll(async () => {
    await ui?.close();
    await server.stop();
    home.remove();
  });
}
