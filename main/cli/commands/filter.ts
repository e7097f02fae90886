import { buffer } from 'node:stream/consumers';
import type { Command } from 'commander';
import { reportOf } from '../../../shared/problem.ts';
import { accountNamed, fail, withEngine } from '../session.ts';

export function registerFilter(program: Command): void {
  program
    .command('filter')
    .description('Copy a message from standard input to standard output, adding an X-Mailsift header')
    .option('--account [address]', "judge by this account's taste")
    // Even a mistyped rule must not swallow the message.
    .allowUnknownOption()
    .allowExcessArguments()
    .action(async ({ account: typed }: { account?: string | true }, { args }: Command) => {
      const source = await buffer(process.stdin);
      const output = await withEngine(
        async (engine) => {
          if (args.length > 0) throw new Error(`filter does not take "${args[0]}".`);
          if (typed === true || typed === '') throw new Error('--account needs an address.');
          const account = typed && (await accountNamed(engine, typed)).address;
          return engine.addVerdictHeader(source, { account });
        },
        { isBrief: true },
      ).catch((error: unknown) => {
        fail(`${reportOf(error).message} The message was passed on unchanged.`);
        return source;
      });
      process.stdout.write(output);
    });
}
