import { release } from 'node:os';
import type { Command } from 'commander';
import { reportOf } from '../../../shared/problem.ts';
import { VERSION } from '../../../shared/version.ts';
import type { Check } from '../../engine/api/files/doctor.ts';
import { printRows } from '../output.ts';
import { withEngine } from '../session.ts';

function runtimeCheck(): Check {
  const { electron, node } = process.versions;
  const runtime = `${electron ? `Electron ${electron}, ` : ''}Node ${node}`;
  return {
    name: 'runtime',
    state: 'ok',
    detail: `Mailsift ${VERSION}; ${runtime}; ${process.platform} ${release()} ${process.arch}`,
  };
}

export function registerDoctor(program: Command): void {
  program
    .command('doctor')
    .description('Check the runtime, keychain, database and accounts, in a report that is safe to share')
    .option('--json', 'one JSON object a line')
    .action(async ({ json }: { json?: boolean }) => {
      const checks = await withEngine((engine) => engine.diagnose()).catch((error: unknown): Check[] => [
        { name: 'database', state: 'failed', detail: reportOf(error).code },
      ]);
      printRows([runtimeCheck(), ...checks], json, ({ state, name, detail }) => [state, name, detail]);
      if (checks.some(({ state }) => state === 'failed')) process.exitCode = 1;
    });
}
