import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { seconds } from './figures.ts';
import { type Cost, expectLines, type Run, timed, together } from './programs.ts';
import type { Rig, Sample } from './rig.ts';

/** bogofilter's exit code is its last verdict. */
const VERDICT_CODES = [0, 1, 2];

/** Downloads an account's Inbox and Junk into Maildirs of those names, over the same TLS as Mailsift. */
function mbsync({ server }: Rig, address: string, folder: string, port = server.port): Promise<Run> {
  // Mailsift does not flush each message to disk either.
  const configuration = `FSync no

IMAPStore far
Host localhost
Port ${port}
User ${address}
Pass ${server.password}
SSLType IMAPS
CertificateFile ${server.caFile}

MaildirStore near
Path ${folder}/
Inbox ${folder}/INBOX

Channel both
Far :far:
Near :near:
Patterns INBOX Junk
Create Near
Sync Pull
SyncState *
`;
  writeFileSync(join(folder, 'mbsyncrc'), configuration);
  return timed(['mbsync', '-q', '-c', join(folder, 'mbsyncrc'), 'both']);
}

export async function bogofilterLearn(words: string, spam: string, good: string): Promise<Cost> {
  return together([
    await timed(['bogofilter', '-C', '-d', words, '-s', '-B', spam]),
    await timed(['bogofilter', '-C', '-d', words, '-n', '-B', good]),
  ]);
}

export function bogofilter(words: string, args: string[], options: { cwd?: string; input?: Buffer } = {}) {
  return timed(['bogofilter', '-C', '-d', words, ...args], { ...options, goodCodes: VERDICT_CODES });
}

/** What the peers need to do the work of a first sync. */
export async function peersFirstSync(rig: Rig, { address, count }: Sample, port?: number): Promise<Cost> {
  const folder = rig.folder();
  const [inbox, junk] = [join(folder, 'INBOX'), join(folder, 'Junk')];
  const downloading = await mbsync(rig, address, folder, port);
  const learning = await bogofilterLearn(folder, junk, inbox);
  const scoring = await bogofilter(folder, ['-T', '-B', inbox, junk]);
  expectLines('bogofilter', scoring, count);
  const parts = `download ${seconds(downloading.ms)}, learn ${seconds(learning.ms)}, score ${seconds(scoring.ms)}`;
  return { ...together([downloading, learning, scoring]), parts };
}
