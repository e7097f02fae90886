import { Argument, type Command, Option } from 'commander';
import type { AssignableRole } from '../../../shared/accounts.ts';
import { note, print, printRows } from '../output.ts';
import { askPassword } from '../password-prompt.ts';
import { accountNamed, withEngine } from '../session.ts';
import { addAccount } from './account-add.ts';

const onOrOff = (flag: string, description: string) =>
  new Option(`${flag} <on|off>`, description).choices(['on', 'off']);
const switched = (value: string | undefined) => (value === undefined ? undefined : value === 'on');

export function registerAccount(program: Command): void {
  const account = program.command('account').description('Add, list, change and remove accounts');

  account
    .command('add')
    .description('Check a login and save the account, without syncing')
    .argument('<address>')
    .option('--host <host>', 'the IMAP server; found from the address if left out')
    .option('--port <port>', '993, or 143 with --starttls')
    .option('--user <name>', 'the user name, if it is not the address')
    .option('--starttls', 'require STARTTLS instead of TLS; port 143 implies it')
    .option('--ca <file>', 'a PEM file of certificate authorities to trust for this account')
    .option('--fingerprint <sha256>', 'trust the one certificate that has this fingerprint')
    .option('--password-command <command>', 'a shell command that prints the password')
    .addOption(
      new Option('--oauth <provider>', 'sign in with the browser')
        .choices(['google', 'microsoft'])
        .conflicts('passwordCommand'),
    )
    .option('--review-only', 'give verdicts, but move nothing unasked')
    .action(addAccount);

  account
    .command('list')
    .description('List the accounts')
    .option('--json', 'one JSON object a line')
    .action(({ json }: { json?: boolean }) =>
      withEngine(async (engine) => {
        const rows = (await engine.accounts()).map(
          ({ address, server: { host, port, security, user }, login, moving, lastSyncAt }) => ({
            ...{ address, host, port, security, user, login: login.kind, moving },
            lastSync: lastSyncAt && new Date(lastSyncAt).toISOString(),
          }),
        );
        if (rows.length === 0) note('There are no accounts. Add one with "mailsift account add ADDRESS".');
        printRows(rows, json, (row) => [
          row.address,
          `${row.host}:${row.port}`,
          row.moving ? 'moves spam' : 'review only',
          row.lastSync ?? 'never synced',
        ]);
      }),
    );

  account
    .command('remove')
    .description("Remove an account's stored mail, secrets and influence. The server is not touched")
    .argument('<address>')
    .action((typed: string) =>
      withEngine(async (engine) => {
        const { id, address } = await accountNamed(engine, typed);
        await engine.requests.removeAccount({ accountId: id });
        await engine.judgeAgain();
        print(`Removed ${address}.`);
      }),
    );

  account
    .command('login')
    .description('Log in again: with a new password, in the browser, or trusting a new certificate')
    .argument('<address>')
    .option('--fingerprint <sha256>', 'trust the one certificate that has this fingerprint')
    .action((typed: string, { fingerprint }: { fingerprint?: string }) =>
      withEngine(async (engine) => {
        const { id, address, login } = await accountNamed(engine, typed);
        const password = login.kind === 'password' && !fingerprint ? await askPassword(address) : undefined;
        await engine.requests.signIn({ accountId: id, password, fingerprint });
        print(`Logged in to ${address}.`);
      }),
    );

  account
    .command('set')
    .description('Change what an account does by itself')
    .argument('<address>')
    .addOption(onOrOff('--moving', 'move new spam to Junk'))
    .addOption(onOrOff('--auto-rescue', 'take mail from authenticated correspondents out of Junk'))
    .action((typed: string, options: { moving?: string; autoRescue?: string }) =>
      withEngine(async (engine) => {
        const { id } = await accountNamed(engine, typed);
        await engine.requests.updateAccount({
          accountId: id,
          moving: switched(options.moving),
          autoRescue: switched(options.autoRescue),
        });
        const { address, moving, autoRescue } = await accountNamed(engine, typed);
        print(`${address}: moving ${moving ? 'on' : 'off'}, auto-rescue ${autoRescue ? 'on' : 'off'}.`);
      }),
    );

  account
    .command('folders')
    .description("List an account's folders and their uses, or give one a role")
    .argument('<address>')
    .addArgument(new Argument('[role]').choices(['junk', 'trash', 'sent', 'archive']))
    .argument('[folder]', 'left out, the role is found by flag and name again')
    .option('--json', 'one JSON object a line')
    .action(
      (
        typed: string,
        role: AssignableRole | undefined,
        path: string | undefined,
        { json }: { json?: boolean },
      ) =>
        withEngine(async (engine) => {
          const { id: accountId } = await accountNamed(engine, typed);
          await engine.listFolders(accountId);
          if (role) {
            await engine.requests.assignFolder({ accountId, role, path: path ?? null });
            await engine.listFolders(accountId);
          }
          printRows(await engine.requests.folders({ accountId }), json, (folder) => [
            folder.path,
            folder.category
              ? `category (${folder.category})`
              : (folder.role ?? (folder.ambiguous ? 'junk or trash?' : '')),
          ]);
        }),
    );
}
