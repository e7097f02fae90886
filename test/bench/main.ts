import { cpus } from 'node:os';
import { Command, InvalidArgumentError, Option } from 'commander';
import { messageOf } from '../../build/launcher/processes.js';
import { Rig } from './rig.ts';
import { accounts } from './rows/accounts.ts';
import { arrival } from './rows/arrival.ts';
import { attachments } from './rows/attachments.ts';
import { classify, filter } from './rows/classify.ts';
import { evaluation } from './rows/eval.ts';
import { mbox, transfer } from './rows/files.ts';
import { kinds, slowLink, sync } from './rows/first-sync.ts';
import { idle } from './rows/idle.ts';
import { later } from './rows/later.ts';
import { meanings } from './rows/meanings.ts';
import { scale } from './rows/scale.ts';
import { subscriptions } from './rows/subscriptions.ts';
import { svm } from './rows/svm.ts';
import { window } from './rows/window.ts';

const ROWS = {
  sync,
  classify,
  svm,
  eval: evaluation,
  arrival,
  window,
  meanings,
  subscriptions,
  attachments,
  later,
  scale,
  accounts,
  idle,
  kinds,
  link: slowLink,
  filter,
  mbox,
  transfer,
};
type RowName = keyof typeof ROWS;
const NAMES = Object.keys(ROWS) as RowName[];

function count(text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError('It must be a whole number above 0.');
  return Number(text);
}

const program = new Command('npm run bench --')
  .description('Times Mailsift beside its peers, on the mail of all the given corpora together.')
  .argument('<corpus...>', 'a folder with an index, as for "mailsift eval"')
  .addOption(new Option('--rows <names...>', 'only these rows').choices(NAMES).default(NAMES, 'all'))
  .option('--runs <count>', 'runs of each short job, of which the median counts', count, 3)
  .option(
    '--messages <count>',
    'the size of an ordinary mailbox; a large one has ten times as many',
    count,
    10_000,
  )
  .parse(process.argv.slice(2), { from: 'user' });
const { rows, runs, messages } = program.opts<{ rows: RowName[]; runs: number; messages: number }>();

const rig = await Rig.start(program.args, { runs, messages }).catch((error) =>
  program.error(messageOf(error)),
);
for (const signal of ['SIGINT', 'SIGTERM'])
  process.once(signal, () => void rig.stop().finally(() => process.exit(1)));
console.log(`${cpus().length} cores of ${cpus()[0].model}, Electron ${process.versions.electron}.`);
console.log(
  `${rig.corpus.length} messages. Repeats get a header of their own, so that none is deduplicated.`,
);

for (const name of rows) {
  console.log(`\n${name}`);
  try {
    for await (const { work, figure, target, met } of ROWS[name](rig)) {
      const outcome = target ? `  [${met ? 'met' : 'NOT MET'}: ${target}]` : '';
      console.log(`  ${work}: ${figure}${outcome}`);
    }
  } catch (error) {
    console.log(`  could not be measured: ${messageOf(error)}`);
    process.exitCode = 1;
  }
}
await rig.stop();
