import { createInterface } from 'node:readline';
import { Problem } from '../../shared/problem.ts';
import { oneAtATime } from '../engine/batches.ts';
import { note } from './output.ts';

const inTurn = oneAtATime();
let pipedLines: AsyncIterator<string, undefined> | undefined;

async function ask(address: string): Promise<string> {
  const message = `Password for ${address}:`;
  if (process.stdin.isTTY) {
    const { default: password } = await import('@inquirer/password');
    return password({ message }, { output: process.stderr }).catch((cause: unknown) => {
      throw new Problem('password-needed/none-given', { address }, { cause });
    });
  }
  note(message);
  pipedLines ??= createInterface({ input: process.stdin })[Symbol.asyncIterator]();
  const { value } = await pipedLines.next();
  if (value) return value;
  throw new Problem('password-needed/no-terminal', { address });
}

/** Asks on a terminal without echo; anywhere else it takes the next line of standard input. */
export const askPassword = (address: string): Promise<string> => inTurn(() => ask(address));
