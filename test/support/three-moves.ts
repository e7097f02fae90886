import { expect, onTestFinished } from 'vitest';
import { isLive, startServer } from './syncing.ts';

export const SERVER_KINDS = ['full', 'uidplus', 'neither', 'cyrus'];

/** A server and an account whose folders hold mail that another client has flagged as deleted. */
export async function setUp(mailsift, kind) {
  const server = await startServer(kind);
  onTestFinished(server.stop);
  const account = await mailsift.connect(server, kind === 'cyrus' ? 'ann' : undefined);
  for (const folder of ['INBOX', 'Junk']) await account.deliver(folder, 'foreign', { flags: ['\\Deleted'] });
  await account.sync();
  return { server, account };
}

/** Leaves a sync three things to do: sort an arrival, carry out a correction, and undo an earlier one. */
export async function prepare(mailsift, account, round) {
  await account.deliver('INBOX', `undone ${round}`);
  await account.deliver('Junk', `rescued ${round}`, { flags: ['$Junk'] });
  await account.sync();
  const action = await account.mark(`undone ${round}`, 'spam');
  await account.sync();
  await mailsift.engine.requests.undo({ actionId: action.id });
  await account.mark(`rescued ${round}`, 'good');
  await account.deliver('INBOX', `spam ${round}`);
}

/** Checks that all three were done, once, and empties the folders for the next round. */
export async function checkAndClear(server, account, round) {
  const found = [];
  await account.expectInStep();
  for (const folder of ['INBOX', 'Junk']) {
    const messages = await account.other.list(server.path(folder));
    const isForeign = ({ subject }) => subject === 'foreign';
    for (const message of messages) {
      if (server.kind !== 'neither' || isLive(message) || isForeign(message))
        found.push(
          [
            folder,
            message.subject,
            ...message.flags.filter((flag) => !flag.startsWith('$MailsiftBy')).sort(),
          ].join(' '),
        );
    }
    const uids = messages.filter((message) => !isForeign(message)).map(({ uid }) => uid);
    await account.other.purge(server.path(folder), uids);
  }
  expect(found.sort()).toEqual([
    'INBOX foreign \\Deleted',
    `INBOX rescued ${round} $MailsiftGood $NotJunk`,
    `INBOX undone ${round} $MailsiftPlaced`,
    'Junk foreign \\Deleted',
    `Junk spam ${round} $MailsiftJunked`,
  ]);
  expect(account.lessons().filter((lesson) => !/^rescued .*: good from correction$/.test(lesson))).toEqual(
    [],
  );
}
