import { Argument, type Command } from 'commander';
import { FLOOD_FOLDER } from '../../../shared/floods.ts';
import { note, print, printRows } from '../output.ts';
import { accountNamed, counted, withEngine } from '../session.ts';
import { carryOut } from './corrections.ts';

export function registerFlood(program: Command): void {
  program
    .command('flood')
    .description(
      'Show the mail from known senders that came with a flood of sign-ups, set the flood aside, or keep it',
    )
    .addArgument(new Argument('<answer>').choices(['show', 'aside', 'keep']))
    .argument('<address>')
    .option('--json', 'one JSON object a line')
    .action((answer: string, typed: string, { json }: { json?: boolean }) =>
      withEngine(async (engine) => {
        const { id: accountId, flood } = await accountNamed(engine, typed);
        if (answer === 'show') {
          const companions = await engine.requests.floodCompanions({ accountId });
          note(
            flood
              ? `${counted(flood.count, 'sign-up')}, and ${counted(companions.length, 'message')} from known senders.`
              : 'No flood waits for an answer.',
          );
          const rows = companions.map(({ fromAddress, receivedAt, ...row }) => ({
            ...row,
            from: fromAddress,
            date: new Date(receivedAt).toISOString(),
          }));
          return printRows(rows, json, ({ id, date, folder, from, subject }) => [
            id,
            date,
            folder,
            from,
            subject,
          ]);
        }
        const action = await engine.requests.answerFlood({ accountId, aside: answer === 'aside' });
        const moved = (await carryOut(engine)) ? 'Moved' : 'Will move';
        print(
          action ? `${moved} ${counted(action.count, 'message')} to ${FLOOD_FOLDER}.` : 'Nothing was moved.',
        );
      }),
    );
}
