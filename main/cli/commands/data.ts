import type { Command } from 'commander';
import { plain, print, progress } from '../output.ts';
import { accountIdOf, counted, prepareForMuchMail, withEngine } from '../session.ts';
import { noteWaitingLessons } from './sync.ts';

export function registerData(program: Command): void {
  program
    .command('train')
    .description('Learn from mbox files, Maildirs and folders of .eml files')
    .option('--spam <paths...>', 'mail that is spam')
    .option('--good <paths...>', 'mail that is good')
    .option('--account <address>', 'teach this account; without it, every account that agrees learns')
    .action(({ spam = [], good = [], account }: { spam?: string[]; good?: string[]; account?: string }) =>
      withEngine(async (engine) => {
        if (spam.length + good.length === 0)
          throw new Error('Name the mail to learn from with --spam, --good or both.');
        prepareForMuchMail();
        engine.events.on('training', ({ done }) => progress(`Read ${counted(done, 'message')}`));
        const files = [
          { label: 'spam', paths: spam },
          { label: 'good', paths: good },
        ] as const;
        const { learnt, alreadyKnown, unreadable } = await engine.train(
          [...files],
          await accountIdOf(engine, account),
        );
        print(
          `Learnt ${counted(learnt, 'message')}; ${alreadyKnown} already known, ${unreadable} unreadable.`,
        );
        await noteWaitingLessons(engine);
      }),
    );

  program
    .command('export')
    .description('Write settings, sender lists, corrections and examples to a file, without secrets')
    .argument('<file>')
    .action((path: string) =>
      withEngine(async (engine) =>
        print(plain(`Exported ${counted((await engine.exportData(path)).examples, 'example')} to ${path}.`)),
      ),
    );

  program
    .command('import')
    .description('Add what an export holds to the data on this computer')
    .argument('<file>')
    .action((path: string) =>
      withEngine(async (engine) => {
        const { examples, settingsTaken, settingsKept } = await engine.importData(path);
        print(`Imported ${counted(examples, 'new example')}.`);
        if (settingsTaken.length > 0) print(`Settings taken from the export: ${settingsTaken.join(', ')}.`);
        if (settingsKept.length > 0)
          print(`Settings kept as chosen on this computer: ${settingsKept.join(', ')}.`);
      }),
    );

  program
    .command('relearn')
    .description('Build the model anew from the stored examples')
    .action(() =>
      withEngine(async (engine) => engine.relearn().then(() => print('The model has been rebuilt.'))),
    );
}
