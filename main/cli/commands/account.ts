import { Argument, type Command, Option } from 'commander';
import type { AssignableRole } from '../../../shared/accounts.ts';
import { note, print, printRows } from '../output.ts';
import { accountNamed, withEngine } from '../session.ts';
import { addAccount } from './account-add.ts';
import { logInAgain } from './account-login.ts';

const onOrOff = (flag: string, description: string) =>
  new Option(`${flag} <on|off>`, description).choices(['on', 'off']);
const switched = (value: string | undefined) => (value === undefined ? undefined : value === 'on');

const withLoginOptions = (command: Command) =>
  command
    .option('--host <host>', 'the IMAP server')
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
    );

export function registerAccount(program: Command): void {
  const account = program.command('account').description('Add, list, change and remove accounts');

  withLoginOptions(account.command('add'))
    .description('Check a login and save the account, without syncing. The server is found from the address')
    .argument('<address>')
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

  withLoginOptions(account.command('login'))
    .description('Log in again, changing the settings that are given. Nothing changes unless the login works')
    .argument('<address>')
    .option('--address <address>', 'correct the address, keeping what was learnt')
    .addOption(
      new Option('--ask-password', 'use a typed password from now on').conflicts([
        'passwordCommand',
        'oauth',
      ]),
    )
    .action(logInAgain);

  account
    .command('set')
    .description('Change what an account does by itself')
    .argument('<address>')
    .addOption(onOrOff('--moving', 'move new spam to Junk'))
    .addOption(onOrOff('--auto-rescue', 'take authenticated mail that is surely wanted out of Junk'))
    .addOption(onOrOff('--unsure-folder', 'put unsure mail in a folder, to decide it from any device'))
    .action((typed: string, options: { moving?: string; autoRescue?: string; unsureFolder?: string }) =>
      withEngine(async (engine) => {
        const { id } = await accountNamed(engine, typed);
        await engine.requests.updateAccount({
          accountId: id,
          moving: switched(options.moving),
          autoRescue: switched(options.autoRescue),
          unsureFolder: switched(options.unsureFolder),
        });
        const { address, moving, autoRescue, unsureFolder } = await accountNamed(engine, typed);
        print(
          `${address}: moving ${moving ? 'on' : 'off'}, auto-rescue ${autoRescue ? 'on' : 'off'}${unsureFolder ? ', unsure folder on' : ''}.`,
        );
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
