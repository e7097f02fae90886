import { Argument, type Command } from 'commander';
import type { Label } from '../../../shared/mail.ts';
import type { Undone } from '../../../shared/review.ts';
import type { Engine } from '../../engine/engine.ts';
import { note, plain, print } from '../output.ts';
import { accountNamed, counted, wholeNumber, withEngine } from '../session.ts';
import { noteWaitingLessons, syncAccounts } from './sync.ts';

/** Learns, and brings the servers into line with what has been recorded. Says whether it reached them all. */
export async function carryOut(engine: Engine): Promise<boolean> {
  const waiting = await engine.accountsWithPendingWork();
  const accounts = (await engine.accounts()).filter(({ id }) => waiting.includes(id));
  const reached = await syncAccounts(engine, accounts, 'finish');
  if (reached.length < accounts.length)
    note('The change is saved and learnt, and reaches the server with the next sync.');
  return reached.length === accounts.length;
}

function undoneLines({ cause, count, subject, returned, stayed, waiting }: Undone): string[] {
  return [
    `Undid "${cause}" for ${cause === 'changed-rule' ? plain(subject ?? '') : counted(count, 'message')}.`,
    stayed > 0 &&
      `${counted(stayed, 'message')} could not be put back, since another client has moved or deleted ${stayed === 1 ? 'it' : 'them'}.`,
    returned > 0 &&
      `${counted(returned, 'other message')} that it had sent to Junk ${waiting ? 'will come' : 'came'} back.`,
    waiting && 'The moves wait for the server.',
  ].filter((line) => line !== false);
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
        await carryOut(engine);
        print(`Marked ${counted(count, 'message')} as ${label}.`);
        await noteWaitingLessons(engine);
      }),
    );

  program
    .command('undo')
    .description('Reverse the last action, or one entry of the log')
    .argument('[entry]', 'as "mailsift log" gives it')
    .action((entry: string | undefined) =>
      withEngine(async (engine) => {
        const entryId = entry === undefined ? undefined : wholeNumber('An entry', entry);
        const action = await engine.undo(entryId, async () => void (await carryOut(engine)));
        if (!action)
          throw new Error(
            'There is nothing to undo. "mailsift undo ENTRY" reverses a move in "mailsift log".',
          );
        undoneLines(action).forEach(print);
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
        const moved = (await carryOut(engine)) ? 'Moved' : 'Will move';
        print(`${answer === 'move' ? moved : 'Kept'} ${counted(heldBack, 'message')}.`);
      }),
    );
}
