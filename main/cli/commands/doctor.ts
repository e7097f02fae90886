import { release } from 'node:os';
import type { Command } from 'commander';
import { reportOf } from '../../../shared/problem.ts';
import { VERSION } from '../../../shared/version.ts';
import type { Check, TrialPlan } from '../../engine/api/files/doctor.ts';
import { note, printRows } from '../output.ts';
import { accountIdOf, withEngine } from '../session.ts';

function runtimeCheck(): Check {
  const { electron, node } = process.versions;
  const runtime = `${electron ? `Electron ${electron}, ` : ''}Node ${node}`;
  return {
    name: 'runtime',
    state: 'ok',
    detail: `Mailsift ${VERSION}; ${runtime}; ${process.platform} ${release()} ${process.arch}`,
  };
}

function announce({ folders, messages, endsInTrash }: TrialPlan): void {
  const ending = endsInTrash
    ? 'puts the messages in Trash and deletes the folders'
    : 'deletes them and the folders';
  note(
    `This makes the folders ${folders.join(' and ')}, and writes ${messages} made-up messages there. It marks one, moves them from the first folder to the second, then ${ending}. It touches none of your mail.`,
  );
}

interface Options {
  json?: boolean;
  account?: string;
  deep?: boolean;
}

export function registerDoctor(program: Command): void {
  program
    .command('doctor')
    .description('Check the runtime, keychain, database and accounts, in a report that is safe to share')
    .option('--json', 'one JSON object a line')
    .option('--account <address>', 'of the accounts, only this one')
    .option('--deep', "try that account's server on made-up messages, in two folders that it then removes")
    .action(async ({ json, account, deep }: Options) => {
      if (deep && !account) throw new Error('--deep writes to a server, so it needs --account ADDRESS.');
      let isOpen = false;
      const checks = await withEngine(async (engine) => {
        isOpen = true;
        return engine.diagnose({
          accountId: await accountIdOf(engine, account),
          beforeTrial: deep ? announce : undefined,
        });
      }).catch((error: unknown): Check[] => {
        if (isOpen) throw error;
        return [{ name: 'database', state: 'failed', detail: reportOf(error).code }];
      });
      printRows([runtimeCheck(), ...checks], json, ({ state, name, detail }) => [state, name, detail]);
      if (checks.some(({ state }) => state === 'failed')) process.exitCode = 1;
    });
}
