import type { Command } from 'commander';
import { plain, print } from '../output.ts';
import { counted, withEngine } from '../session.ts';

export function registerData(program: Command): void {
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
