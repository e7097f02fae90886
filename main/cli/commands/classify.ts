import { statSync } from 'node:fs';
import type { Command } from 'commander';
import { note, printRows } from '../output.ts';
import { accountNamed, fail, prepareForMuchMail, withEngine } from '../session.ts';
import { UNREADABLE } from './show.ts';

const MANY_FILES = 1000;
const FEW = { files: 50, bytes: 1024 * 1024 };

function sizeOf(file: string): number {
  try {
    return statSync(file).size;
  } catch {
    // It is reported in its turn.
    return 0;
  }
}

const areFew = (files: string[]): boolean =>
  files.length <= FEW.files && files.reduce((bytes, file) => bytes + sizeOf(file), 0) <= FEW.bytes;

export function registerClassify(program: Command): void {
  program
    .command('classify')
    .description('Give a verdict for each message in the files, in order')
    .argument('<files...>')
    .option('--json', 'one JSON object a line, with the reasons')
    .option('--account <address>', "judge by this account's taste")
    .action((files: string[], { json, account: typed }: { json?: boolean; account?: string }) =>
      withEngine(
        async (engine) => {
          if (files.length > MANY_FILES) prepareForMuchMail();
          const account = typed && (await accountNamed(engine, typed)).address;
          await engine.classifyFiles(files, { account, explain: json }, (results) => {
            for (const result of results) {
              if ('error' in result) fail(`${result.file}: ${result.error}`);
              else if (result.basis === 'unreadable' && result.whyUnreadable)
                note(
                  `${result.file}: message ${result.index} is unreadable, as ${UNREADABLE[result.whyUnreadable]}.`,
                );
            }
            // A file that cannot be opened keeps its line, so that every file has one.
            const rows = results.map((result) =>
              'error' in result ? { subject: '', score: 0, verdict: 'unsure', ...result } : result,
            );
            printRows(rows, json, ({ file, verdict, score, subject }) => [
              file,
              verdict,
              score.toFixed(3),
              subject,
            ]);
          });
        },
        { isBrief: areFew(files) },
      ),
    );
}
