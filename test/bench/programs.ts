import { readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { type RunOptions, startProgram } from '../support/launch.ts';

export interface Cost {
  ms: number;
  cpuMs: number;
  peakBytes: number;
  /** How the time divides, where several programs did the work. */
  parts?: string;
}

export interface Run extends Cost {
  stdout: string;
  firstOutputMs: number;
}

/** Runs a program to its end under GNU time. */
export async function timed(
  command: string[],
  { goodCodes = [0], ...options }: RunOptions & { goodCodes?: number[] } = {},
): Promise<Run> {
  const usageFile = join(tmpdir(), `mailsift-bench-usage-${crypto.randomUUID()}`);
  const startedAt = performance.now();
  const { child, result } = startProgram(
    '/usr/bin/time',
    ['-q', '-f', '%U %S %M', '-o', usageFile, ...command],
    options,
  );
  let firstOutputMs = NaN;
  child.stdout.once('readable', () => (firstOutputMs = performance.now() - startedAt));
  const { code, stdout, stderr } = await result;
  const ms = performance.now() - startedAt;
  const [user, system, kilobytes] = readFileSync(usageFile, 'utf8').split(' ').map(Number);
  rmSync(usageFile);
  if (!goodCodes.includes(code)) throw new Error(`${command.slice(0, 4).join(' ')} failed: ${stderr}`);
  return { ms, cpuMs: (user + system) * 1000, peakBytes: kilobytes * 1024, stdout, firstOutputMs };
}

/** The cost of programs that ran one after another. */
export function together(costs: Cost[]): Cost {
  return costs.reduce((sum, { ms, cpuMs, peakBytes }) => ({
    ms: sum.ms + ms,
    cpuMs: sum.cpuMs + cpuMs,
    peakBytes: Math.max(sum.peakBytes, peakBytes),
  }));
}

/** Runs the jobs in turn, so that they meet the same conditions, and gives the median run of each. */
export async function sideBySide<Result extends Cost>(
  runs: number,
  ...jobs: (() => Promise<Result>)[]
): Promise<Result[]> {
  const results = jobs.map((): Result[] => []);
  for (let run = 0; run < runs; run++) for (const [at, job] of jobs.entries()) results[at].push(await job());
  return results.map((costs) => costs.sort((a, b) => a.ms - b.ms)[runs >> 1]);
}

/** Guards against timing a program that has skipped its work. */
export function expectLines(program: string, { stdout }: Run, count: number): void {
  const lines = stdout.split('\n').length - 1;
  if (lines !== count) throw new Error(`${program} printed ${lines} lines for ${count} messages.`);
}
