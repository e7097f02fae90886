import { Command } from 'commander';
import { reportOf } from '../../shared/problem.ts';
import { VERSION } from '../../shared/version.ts';
import { registerAccount } from './commands/account.ts';
import { registerClassify } from './commands/classify.ts';
import { registerCorrections } from './commands/corrections.ts';
import { registerData } from './commands/data.ts';
import { registerDoctor } from './commands/doctor.ts';
import { registerEval } from './commands/eval.ts';
import { registerFiling } from './commands/filing.ts';
import { registerFilter } from './commands/filter.ts';
import { registerFlood } from './commands/flood.ts';
import { registerLessons } from './commands/lessons.ts';
import { registerListing } from './commands/listing.ts';
import { registerPreferences } from './commands/preferences.ts';
import { registerShow } from './commands/show.ts';
import { registerSubscriptions } from './commands/subscriptions.ts';
import { registerSync } from './commands/sync.ts';
import { registerTrain } from './commands/train.ts';
import { fail } from './session.ts';

// Most of mail's buffers are then cut from the shared pool, which is far cheaper than allocating for each.
Buffer.poolSize = 256 * 1024;

const program = new Command('mailsift')
  .description(
    'Sorts spam out of IMAP accounts, and learns on this computer. With no command it opens the window.',
  )
  .version(VERSION)
  .addHelpText('after', '\nMAILSIFT_HOME sets the data folder.');

for (const register of [
  registerAccount,
  registerSync,
  registerListing,
  registerCorrections,
  registerLessons,
  registerSubscriptions,
  registerFiling,
  registerFlood,
  registerClassify,
  registerFilter,
  registerShow,
  registerPreferences,
  registerTrain,
  registerData,
  registerEval,
  registerDoctor,
]) {
  register(program);
}

// A reader such as `head` may leave early. The work goes on, so that no move is left half done.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') fail(`Cannot write the output (${error.code}).`);
});
// With standard error gone there is nowhere left to say so.
process.stderr.on('error', () => {});

try {
  await program.parseAsync(process.argv.slice(2), { from: 'user' });
} catch (error) {
  fail(reportOf(error).message);
}
// An open standard input, left by a piped password, must not keep the process alive.
await Promise.all(
  [process.stdout, process.stderr].map((stream) => new Promise((resolve) => stream.write('', resolve))),
);
process.exit();
