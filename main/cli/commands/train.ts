import type { Command } from 'commander';
import { training } from '../../../shared/text/en/training.ts';
import { AS_MEANT, type SkipReason, type Skips, type TrainingResult } from '../../../shared/training.ts';
import { plain, print, printJson, progress } from '../output.ts';
import { accountIdOf, counted, fail, keepHeapsSmall, withEngine } from '../session.ts';
import { noteWaitingLessons } from './sync.ts';

/** Mail may have been missed. */
const FAILURES: SkipReason[] = ['damaged', 'unopened'];

interface Options {
  spam?: string[];
  good?: string[];
  account?: string;
  dryRun?: boolean;
  json?: boolean;
}

function lineOf({ reason, count, example }: Skips): string {
  const advice = reason === 'unlabelled' ? '; give it after --spam or --good' : '';
  return `Skipped ${count}: ${training.skipped[reason]}${advice} (${count > 1 ? 'first ' : ''}in ${example})`;
}

function report(result: TrainingResult, { dryRun, json }: Options): void {
  const { spam, good, reasons } = result;
  const isFruitless = spam + good === 0 && !reasons.some(({ reason }) => AS_MEANT.includes(reason));
  const isFailure = ({ reason }: Skips) => isFruitless || FAILURES.includes(reason);
  if (json) printJson(result);
  else {
    print(
      `${dryRun ? 'Would learn' : 'Learnt'} ${counted(spam + good, 'message')}: ${spam} spam, ${good} good.`,
    );
    for (const skips of reasons) if (!isFailure(skips)) print(plain(lineOf(skips)));
  }
  for (const skips of reasons) if (isFailure(skips)) fail(lineOf(skips));
}

export function registerTrain(program: Command): void {
  program
    .command('train')
    .description('Learn from mail folders, mbox files, saved messages and archives of them')
    .argument('[paths...]', 'mail that has its own labels, such as a Thunderbird profile or a Google Takeout')
    .option('--spam <paths...>', 'mail that is spam')
    .option('--good <paths...>', 'mail that is good')
    .option('--account <address>', 'teach this account; without it, every account that agrees learns')
    .option('--dry-run', 'count, and learn nothing')
    .option('--json', 'as JSON')
    .action((unlabelled: string[], options: Options) =>
      withEngine(async (engine) => {
        const paths = [
          ...unlabelled.map((path) => ({ path, label: null })),
          ...(['spam', 'good'] as const).flatMap((label) =>
            (options[label] ?? []).map((path) => ({ path, label })),
          ),
        ];
        if (paths.length === 0)
          throw new Error('Name the mail to learn from, alone or after --spam or --good.');
        keepHeapsSmall();
        engine.events.on('training', ({ done }) => progress(`Read ${counted(done, 'message')}`));
        const accountId = await accountIdOf(engine, options.account);
        report(
          await (options.dryRun ? engine.survey(paths, accountId) : engine.train(paths, accountId)),
          options,
        );
        await noteWaitingLessons(engine);
      }),
    );
}
