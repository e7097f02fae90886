import { Option, type Command } from 'commander';
import { HABITS, type Habit } from '../../lab/life/options.ts';
import {
  METHODS,
  PAPER_DEFAULTS,
  SETTINGS_OF,
  type Method,
  type PaperSettings,
} from '../../lab/method-options.ts';
import { note, plain, print, printJson, progress } from '../output.ts';

interface EvalOptions extends PaperSettings {
  method: Method;
  folds?: number;
  life?: Habit;
  scores?: string;
  json?: boolean;
}

/** Past these an SVM's solver takes hours, or its steps vanish in rounding. */
const LEAST_SETTING = 0.001;
const GREATEST_SETTING = 1000;

export function registerEval(program: Command): void {
  program
    .command('eval')
    .description('Measure a method on a labelled corpus, without touching your data')
    .argument('<corpus>', 'a folder whose "index" file has lines of "ham|spam PATH [ACCOUNT]"')
    .addOption(
      new Option('--life <habit>', 'play it as weeks of use, by a person who corrects mistakes or only reads')
        .choices(HABITS)
        .conflicts(['folds', 'method', 'scores']),
    )
    .option('--folds <k>', 'cross-validate in K folds instead of running online', wholeNumber('--folds', 2))
    .addOption(new Option('--method <name>', 'what to measure').choices(METHODS).default('default'))
    .option('--scores <file>', 'write one score a line, in index order')
    .option('--json', 'print the figures as JSON')
    .addOption(
      new Option('--weighting <kind>', 'wang-*: how words are weighed')
        .choices(['tf-idf', 'tf'])
        .default(PAPER_DEFAULTS.weighting),
    )
    .option('--no-selection', 'wang-*: keep every word')
    .addOption(numberOption('cost', 'wang-*: the cost C of the soft margin'))
    .addOption(numberOption('gamma', "wang-rbf: the kernel's gamma"))
    .addOption(numberOption('a', 'xu-*: a of the prior on relevance, at most b'))
    .addOption(numberOption('b', 'xu-*: b of the prior on relevance'))
    .option(
      '--trees <n>',
      'xu-c45: boosted trees for each account; 1 for plain C4.5',
      wholeNumber('--trees', 1),
      PAPER_DEFAULTS.trees,
    )
    .action(runEval);

  program
    .command('corpus')
    .description("Write a corpus of today's English and Chinese mail, model-written, for eval")
    .argument('<folder>')
    .option('--seed <n>', 'which senders, choices of words and order', wholeNumber('--seed', 0), 1)
    .option('--held-out', 'use the letters that no setting was chosen on', false)
    .action(async (folder: string, edition: { seed: number; heldOut: boolean }) => {
      const { todaysMail } = await import('../../lab/today/today.ts');
      const { writeCorpus } = await import('../../lab/corpus-writer.ts');
      const mail = todaysMail(edition);
      await writeCorpus(folder, mail);
      print(plain(`Wrote ${mail.length} messages in ${folder}.`));
    });
}

async function runLife(corpus: string, habit: Habit, json = false): Promise<void> {
  const { tryLife } = await import('../../lab/life/trial.ts');
  const { lifeLines } = await import('../../lab/life/report-lines.ts');
  const report = await tryLife(corpus, habit, (played, days) => progress(`Played ${played} of ${days} days`));
  if (json) printJson(report);
  else for (const line of lifeLines(report)) print(line);
}

async function runEval(corpus: string, options: EvalOptions, command: Command): Promise<void> {
  const { method, folds, life, scores: scoresFile, json, ...settings } = options;
  checkSettings(command, method, settings);
  if (life) return runLife(corpus, life, json);
  const { evaluate } = await import('../../lab/evaluate.ts');
  const { reportLines } = await import('../../lab/report-lines.ts');
  const { checkScoresFile, writeScores } = await import('../../lab/scores-file.ts');
  if (scoresFile !== undefined) await checkScoresFile(scoresFile);

  const started = performance.now();
  const onProgress = (scored: number, total: number) => progress(`Scored ${scored} of ${total} messages`);
  const { report, scores } = await evaluate({ corpus, method, folds, settings, onProgress });
  const seconds = (performance.now() - started) / 1000;
  note(
    `Scored ${scores.length} messages in ${seconds.toFixed(1)} s (${Math.round(scores.length / seconds)} a second)`,
  );

  if (scoresFile !== undefined) await writeScores(scoresFile, scores);
  if (json) printJson(report);
  else for (const line of reportLines(report)) print(plain(line));
}

function checkSettings(command: Command, method: Method, settings: PaperSettings): void {
  for (const option of command.options) {
    const name = option.attributeName();
    const readers = METHODS.filter((other) => SETTINGS_OF[other].some((setting) => setting === name));
    if (readers.length > 0 && !readers.includes(method) && command.getOptionValueSource(name) === 'cli') {
      throw new Error(`${option.long} applies only to --method ${readers.join(' or ')}.`);
    }
  }
  if (settings.a > settings.b) {
    throw new Error(`--a (${settings.a}) may not be greater than --b (${settings.b}).`);
  }
}

function wholeNumber(flag: string, least: number): (text: string) => number {
  return (text) => {
    const value = Number(text);
    if (Number.isInteger(value) && value >= least) return value;
    throw new Error(`${flag} needs a whole number from ${least} up, not "${text}".`);
  };
}

function numberOption(name: 'cost' | 'gamma' | 'a' | 'b', description: string): Option {
  return new Option(`--${name} <number>`, description).default(PAPER_DEFAULTS[name]).argParser((text) => {
    const value = Number(text);
    if (value >= LEAST_SETTING && value <= GREATEST_SETTING) return value;
    throw new Error(`--${name} needs a number from ${LEAST_SETTING} to ${GREATEST_SETTING}, not "${text}".`);
  });
}
