import { cpSync, readdirSync, readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { ELECTRON, type RunOptions, startProgram } from '../support/launch.ts';

const TICK_MS = 10;

export interface Footprint {
  /** The proportional set size. */
  bytes: number;
  /** The part of it that is not pages of files, which the system could drop and read again. */
  ownBytes: number;
}

/** Empty for a process that has just ended. */
function readProc(pid: number | string, name: string): string {
  try {
    return readFileSync(`/proc/${pid}/${name}`, 'utf8');
  } catch {
    return '';
  }
}

/** The fields of `stat` from the third on. */
const statOf = (pid: number | string) => readProc(pid, 'stat').split(') ').at(-1)!.split(' ').map(Number);

function familyOf(root: number): number[] {
  const pids = readdirSync('/proc').map(Number).filter(Boolean);
  const children = Map.groupBy(pids, (pid) => statOf(pid)[1]);
  const below = (pid: number): number[] => [pid, ...(children.get(pid) ?? []).flatMap(below)];
  return below(root);
}

/** PSS divides a page among all who map it, so on the benchmark's own Electron a program would seem smaller. */
export function copyOfElectron(folder: string): string {
  cpSync(dirname(ELECTRON), folder, { recursive: true, verbatimSymlinks: true });
  return join(folder, basename(ELECTRON));
}

/** A program that stays running, seen from outside with all its processes. */
export function startResident(command: string, args: string[], options: RunOptions) {
  const { child, result } = startProgram(command, args, options);

  function sumOver(read: (pid: number) => number): number {
    if ((child.exitCode ?? child.signalCode) !== null) throw new Error(`${args.join(' ')} has ended.`);
    return familyOf(child.pid!).reduce((sum, pid) => sum + (read(pid) || 0), 0);
  }
  const bytesOf = (field: string) =>
    sumOver(
      (pid) => 1024 * Number(RegExp(`^${field}:\\s*(\\d+)`, 'm').exec(readProc(pid, 'smaps_rollup'))?.[1]),
    );
  const cpuMs = () =>
    sumOver(
      (pid) =>
        TICK_MS *
        statOf(pid)
          .slice(11, 13)
          .reduce((a, b) => a + b, 0),
    );

  return {
    footprint: (): Footprint => ({ bytes: bytesOf('Pss'), ownBytes: bytesOf('Pss') - bytesOf('Pss_File') }),
    /** The share of a core that it takes over the coming time. */
    async load(ms: number): Promise<number> {
      const before = cpuMs();
      await sleep(ms);
      return (cpuMs() - before) / ms;
    },
    async stop(): Promise<void> {
      child.kill();
      await result;
    },
  };
}
