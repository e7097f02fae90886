import { expect, onTestFinished, test } from 'vitest';
import { connectImap } from '../../main/imap/imap-server.ts';
import { tryServer } from '../../main/imap/server-trial.ts';
import { commandLine } from '../support/command-line.ts';
import { WRITES } from '../support/imap-proxy.ts';
import { startDouble } from '../support/providers/double.ts';
import { changesOnMove, imitate } from '../support/providers/quirks.ts';
import { sharedServers } from '../support/shared-servers.ts';
import { letter } from '../support/syncing.ts';

const start = sharedServers();

/** Gives the checks that are not plainly well, as "state name". */
async function tried({ server, account }) {
  const connection = await connectImap(server.settings(account.user), { password: server.password });
  onTestFinished(() => connection.close());
  server.commands.length = 0;
  let plan;
  const checks = await tryServer(connection, account.address, (announced) => {
    expect(server.commands.filter((command) => WRITES.test(command))).toEqual([]);
    plan = announced;
  });
  expect(JSON.stringify(checks)).not.toMatch(/@|127\.0|Mailsift-/);
  return { plan, remarks: checks.flatMap(({ state, name }) => (state === 'ok' ? [] : `${state} ${name}`)) };
}

async function everything(other) {
  const folders = [];
  for (const path of await other.folders()) folders.push([path, await other.list(path)]);
  return folders;
}

test.for([
  ['Outlook', ['note keywords']],
  ['Yahoo', ['note move']],
  ['iCloud', []],
  ['NetEase', []],
])('a trial of %s finds %j, and leaves the mailbox as it was', async ([name, remarks]) => {
  const double = await startDouble(name);
  await double.account.deliver('INBOX', 'flagged as deleted', { flags: ['\\Deleted'] });
  const before = await everything(double.other);
  expect((await tried(double)).remarks).toEqual(remarks);
  expect(await everything(double.other)).toEqual(before);
});

test('where folders are labels, the test messages end in Trash, as announced', async () => {
  const double = await startDouble('Gmail');
  expect(await tried(double)).toMatchObject({ plan: { endsInTrash: true }, remarks: [] });
  expect(await double.account.subjects('Trash')).toHaveLength(5);
});

test('a server that cannot remove originals, and changes what it moves, is named as such', async () => {
  const parts = await start('neither');
  imitate(parts.server, [changesOnMove(['bytes'])]);
  expect((await tried(parts)).remarks).toEqual(['note move', 'note stable bytes']);
  expect((await parts.other.folders()).join()).not.toContain('Mailsift');
});

test.for([
  [/^CREATE/, 'failed test folders'],
  [/^UID MOVE/, 'failed move'],
])('after a refused %s, nothing is left behind', async ([pattern, remark]) => {
  const parts = await start('full');
  parts.answer(pattern, 'NO Not for you@example.org');
  expect((await tried(parts)).remarks).toEqual([remark]);
  expect((await parts.other.folders()).join()).not.toContain('Mailsift');
});

test('mail that comes into a test folder meanwhile is left there', async () => {
  const parts = await start('full');
  parts.server.intercept = async (command) => {
    const [, target] = /^UID MOVE \S+ "?([^"]+)/.exec(command) ?? [];
    if (target) await parts.other.deliver(target, letter('precious'));
  };
  const { plan, remarks } = await tried(parts);
  expect(remarks).toEqual(['note clean-up']);
  expect(await parts.other.subjects(plan.folders[1])).toEqual(['precious']);
});

test('doctor --deep says what it will write, and gives a report that is safe to share', async () => {
  const { server } = await start('full');
  const cli = commandLine();
  for (const address of ['other@example.org', 'private@example.org']) await cli.addAccount(server, address);
  const { code, stdout, stderr } = await cli.run(['doctor', '--account', 'private@example.org', '--deep']);
  expect([code, stderr]).toEqual([0, expect.stringMatching(/makes the folders .* 5 made-up messages/)]);
  expect(
    stdout
      .match(/^ok\t[^\t]+/gm)
      .slice(-7)
      .map((line) => line.slice(3)),
  ).toEqual(['account 2', 'test folders', 'partial fetch', 'keywords', 'move', 'stable bytes', 'clean-up']);
  expect(stdout).not.toMatch(/@|127\.0|account 1/);

  server.commands.length = 0;
  await cli.ok('doctor', '--account', 'private@example.org');
  for (const args of [['--deep'], ['--deep', '--account', 'nobody@example.org']])
    expect(await cli.run(['doctor', ...args])).toMatchObject({ code: 1, stdout: '' });
  expect(server.commands.filter((command) => WRITES.test(command))).toEqual([]);
});
