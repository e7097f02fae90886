import { Argument, type Command } from 'commander';
import { FILED_KINDS, type FiledKind, type Kind, KINDS, type OldMail } from '../../../shared/kinds.ts';
import type { Engine } from '../../engine/engine.ts';
import { note, plain, print, printRows } from '../output.ts';
import { accountNamed, counted, wholeNumber, withEngine } from '../session.ts';
import { carryOut } from './corrections.ts';
import { noteSmallCategories } from './small-categories.ts';
import { syncAccounts } from './sync.ts';

async function fileOld(engine: Engine, old: OldMail): Promise<void> {
  const { count } = await engine.requests.fileOld(old);
  if (await carryOut(engine)) print(`Filed ${counted(count, 'message')} from the Inbox.`);
}

function registerCategory(program: Command): void {
  program
    .command('category')
    .description('Make a folder a category: suggest it for new good mail, file mail there, or stop')
    .addArgument(new Argument('<mode>').choices(['suggest', 'file', 'off']))
    .argument('<address>')
    .argument('<folder>')
    .option('--old', 'learn from it now, and file what the Inbox already holds')
    .action((mode: 'suggest' | 'file' | 'off', typed: string, path: string, { old }: { old?: boolean }) =>
      withEngine(async (engine) => {
        const account = await accountNamed(engine, typed);
        const accountId = account.id;
        await engine.listFolders(accountId);
        await engine.requests.setCategory({ accountId, path, mode: mode === 'off' ? null : mode });
        if (mode === 'off') return print(plain(`${path} is no longer a category.`));
        if (!old)
          return print(
            plain(
              `${path} is a category (${mode}). The next sync learns from it. With --old, the Inbox's old mail is filed too.`,
            ),
          );
        if ((await syncAccounts(engine, [account], 'finish')).length === 0) return;
        await noteSmallCategories(engine, account);
        await fileOld(engine, { accountId, category: path });
      }),
    );
}

export function registerFiling(program: Command): void {
  registerCategory(program);

  program
    .command('kind')
    .description('Correct the kind of messages')
    .addArgument(new Argument('<kind>').choices(KINDS))
    .argument('<ids...>', 'as "mailsift list" gives them')
    .option('--sender', 'also for such mail from their senders, old and new')
    .action((kind: Kind, typed: string[], { sender = false }: { sender?: boolean }) =>
      withEngine(async (engine) => {
        const ids = [...new Set(typed.map((id) => wholeNumber('A message id', id)))];
        await engine.requests.correctKind({ ids, kind, forSender: sender });
        await carryOut(engine);
        print(`The kind of ${counted(ids.length, 'message')} is now ${kind}.`);
      }),
    );

  const filing = program.command('filing').description('File a kind of mail in a folder');

  filing
    .command('list', { isDefault: true })
    .option('--json', 'one JSON object a line')
    .action(({ json }: { json?: boolean }) =>
      withEngine(async (engine) => {
        for (const { id, address } of await engine.accounts()) {
          const filings = await engine.requests.filings({ accountId: id });
          const rows = filings.map(({ pile, path, on }) => ({
            account: address,
            kind: pile,
            folder: path,
            on,
          }));
          printRows(rows, json, ({ account, kind, folder, on }) => [
            account,
            kind,
            on ? 'on' : 'off',
            folder ?? '',
          ]);
        }
      }),
    );

  const kindArgument = () => new Argument('<kind>').choices(FILED_KINDS);
  filing
    .command('on')
    .argument('<address>')
    .addArgument(kindArgument())
    .argument('[folder]', 'created if need be')
    .option('--old', 'also file what the Inbox already holds')
    .action((typed: string, kind: FiledKind, path: string | undefined, { old }: { old?: boolean }) =>
      withEngine(async (engine) => {
        const { id: accountId } = await accountNamed(engine, typed);
        await engine.requests.setFiling({ accountId, pile: kind, on: true, path });
        const filings = await engine.requests.filings({ accountId });
        print(plain(`New ${kind} mail goes to ${filings.find(({ pile }) => pile === kind)?.path}.`));
        if (old) return fileOld(engine, { accountId, kind });
        const count = await engine.requests.countOld({ accountId, kind });
        if (count > 0) note(`With --old, ${counted(count, 'message')} in the Inbox would be filed too.`);
      }),
    );

  filing
    .command('off')
    .argument('<address>')
    .addArgument(kindArgument())
    .action((typed: string, kind: FiledKind) =>
      withEngine(async (engine) => {
        await engine.requests.setFiling({
          accountId: (await accountNamed(engine, typed)).id,
          pile: kind,
          on: false,
        });
        print(`New ${kind} mail stays in the Inbox.`);
      }),
    );
}
