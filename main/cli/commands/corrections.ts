import { Argument, type Command } from 'commander';
import type { Label } from '../../../shared/mail.ts';
import type { Engine } from '../../engine/engine.ts';
import { note, print } from '../output.ts';
import { accountNamed, counted, wholeNumber, withEngine } from '../session.ts';
import { syncAccounts } from './sync.ts';

/** Learns, and brings the servers into line with what has been recorded. */
async function carryOut(engine: Engine, summary: string): Promise<void> {
  const waiting = await engine.accountsWithPendingWork();
  const accounts = (await engine.accounts()).filter(({ id }) => waiting.includes(id));
  const reached = await syncAccounts(engine, accounts, 'finish');
  if (reached.length < accounts.length)
    note('The change is saved and learnt, and reaches the server with the next sync.');
  print(summary);
}

export function registerCorrections(program: Command): void {
  program
    .command('mark')
    .description('Correct messages: learn from them, and move them on the server')
    .addArgument(new Argument('<label>').choices(['spam', 'good']))
    .argument('<ids...>', 'as "mailsift list" gives them')
    .action((label: Label, ids: string[]) =>
      withEngine(async (engine) => {
        const { count } = await engine.requests.mark({
          label,
          ids: ids.map((id) => wholeNumber('A message id', id)),
        });
        await carryOut(engine, `Marked ${counted(count, 'message')} as ${label}.`);
      }),
    );

  program
    .command('undo')
    .description('Reverse the last action, or one entry of the log')
    .argument('[entry]', 'as "mailsift log" gives it')
    .action((entry: string | undefined) =>
      withEngine(async (engine) => {
        const action = await (entry === undefined
          ? engine.undoLast()
          : engine.requests.undo({ entryId: wholeNumber('An entry', entry) }));
        if (!action)
          throw new Error(
            'There is nothing to undo. "mailsift undo ENTRY" reverses a move in "mailsift log".',
          );
        await carryOut(engine, `Undid "${action.cause}" for ${counted(action.count, 'message')}.`);
      }),
    );

  program
    .command('held')
    .description('Move, or keep in the Inbox, the mail that was held back because too much looked like spam')
    .addArgument(new Argument('<answer>').choices(['move', 'keep']))
    .argument('<address>')
    .action((answer: string, typed: string) =>
      withEngine(async (engine) => {
        const { id, heldBack } = await accountNamed(engine, typed);
        await engine.requests.releaseHeldBack({ accountId: id, move: answer === 'move' });
        await carryOut(engine, `${answer === 'move' ? 'Moved' : 'Kept'} ${counted(heldBack, 'message')}.`);
      }),
    );
}
