import { describe, expect, test } from 'vitest';
import { startDouble } from '../../support/providers/double.ts';
import { cutShort, imitate, numbersIn } from '../../support/providers/quirks.ts';
import { sharedServers } from '../../support/shared-servers.ts';
import { letter } from '../../support/syncing.ts';

const start = sharedServers();
const many = (length) => Array.from({ length }, (_, index) => letter(`good ${index}`));

describe('answers that are cut short', () => {
  test("RFC 9738: a folder past Yahoo's limit is read whole, and loses only what has gone", async () => {
    const { server, mailsift, account, other } = await startDouble('Yahoo');
    server.fill(account.user, 'INBOX', many(1100));
    await account.sync();
    await other.purge('INBOX', 500);
    await other.flag('INBOX', [1, 1100], ['\\Flagged']);
    await mailsift.restart();
    await account.sync();
    const rows = await account.rows();
    expect(rows).toHaveLength(1099);
    expect(new Set(rows.filter(({ flags }) => flags).map(({ uid }) => uid))).toEqual(new Set([1, 1100]));
    expect((await account.sync()).filter((command) => /FETCH/.test(command))).toHaveLength(1);
  });

  test('a short list of UIDs drops no mail, even where no limit was announced', async () => {
    const { server, account, other } = await start('full');
    server.fill(account.user, 'INBOX', many(130));
    await account.sync();
    await other.purge('INBOX', 70);
    imitate(server, [cutShort(100)]);
    await account.sync();
    expect(await account.rows()).toHaveLength(129);
  });
});

describe('imap-backup#218: "try again later"', () => {
  const LATER = 'NO [UNAVAILABLE] UID FETCH Server error - Please try again later';
  const breaking =
    (folder, uid) =>
    (command, { commands }) => {
      const [, set] = /^UID FETCH (\S+)/.exec(command) ?? [];
      const open = commands.findLast((sent) => /^(SELECT|EXAMINE)/.test(sent));
      return set && open.endsWith(folder) && numbersIn(set.replace('*', '99')).includes(uid)
        ? LATER
        : undefined;
    };

  test.for(['full', 'uidplus'])('for one message at every FETCH stops nothing: %s', async (kind) => {
    const { server, account, inboxAndJunk } = await start(kind, { INBOX: ['a'] });
    server.intercept = breaking('INBOX', 2);
    await account.deliver('INBOX', 'broken');
    await account.sync();
    for (const subject of ['spam 1', 'b', 'spam 2']) await account.deliver('INBOX', subject);
    await account.sync();
    expect(await inboxAndJunk()).toEqual([
      ['a', 'broken', 'b'],
      ['spam 1', 'spam 2'],
    ]);
    expect((await account.rows()).filter(({ basis }) => basis === 'unreadable')).toMatchObject([{ uid: 2 }]);
  });

  test('for the only message in Junk stops nothing', async () => {
    const { server, account, inboxAndJunk } = await start('uidplus');
    server.intercept = breaking('Junk', 1);
    await account.deliver('Junk', 'broken');
    await account.deliver('INBOX', 'spam');
    await account.sync();
    expect(await inboxAndJunk()).toEqual([[], ['broken', 'spam']]);
  });

  test('for every message is a busy server, which is not hammered and whose mail is sorted later', async () => {
    const { server, account, answer } = await start('full', { INBOX: ['a'] });
    server.fill(account.user, 'INBOX', [...many(40), letter('spam')]);
    answer(/^UID FETCH/, LATER);
    server.commands.length = 0;
    expect(await account.trySync()).toMatchObject({ code: 'throttled' });
    expect(server.commands.filter((command) => /FETCH/.test(command)).length).toBeLessThan(6);
    server.reset();
    await account.sync();
    expect(await account.subjects('Junk')).toEqual(['spam']);
  });
});
