import { closeSync, openSync, rmSync, statSync, writeSync } from 'node:fs';
import { join } from 'node:path';
import { byteString } from '../../../main/mail/canonical.ts';
import { compared, counted, described, type Findings, megabytes } from '../figures.ts';
import { copiesOf } from '../mail.ts';
import { bogofilter } from '../peers.ts';
import type { Rig } from '../rig.ts';

/** With the usual 10,000 messages this makes 1 GB. */
const MBOX_BYTES_PER_MESSAGE = 100_000;
const MOST_BYTES = 500e6;

function writeMbox(rig: Rig, path: string): number {
  const file = openSync(path, 'w');
  let [bytes, count] = [0, 0];
  for (const { source } of copiesOf(rig.corpus.slice(0, rig.messages), Infinity)) {
    const quoted = byteString(source).replace(/^>*From /gm, '>$&');
    bytes += writeSync(file, `From - Thu Jan  1 00:00:00 2026\n${quoted}\n\n`, null, 'latin1');
    count++;
    if (bytes >= MBOX_BYTES_PER_MESSAGE * rig.messages) break;
  }
  closeSync(file);
  return count;
}

export async function* mbox(rig: Rig): Findings {
  const path = join(rig.folder(), 'mbox');
  const count = writeMbox(rig, path);
  const ours = await rig.mailsift(rig.folder(), ['train', '--good', path]);
  const theirs = await bogofilter(rig.folder(), ['-n', '-M', '-I', path]);
  yield compared(
    `Learning an mbox of ${megabytes(statSync(path).size)}, ${counted(count)} messages`,
    ours,
    'bogofilter',
    theirs,
    1,
  );
  yield {
    work: 'Its memory',
    figure: megabytes(ours.peakBytes),
    target: megabytes(MOST_BYTES),
    met: ours.peakBytes < MOST_BYTES,
  };
  rmSync(path);
}

export async function* transfer(rig: Rig): Findings {
  const path = join(rig.folder(), 'export');
  const exporting = await rig.mailsift(await rig.trainedHome(), ['export', path]);
  const examples = /\d+ examples?/.exec(exporting.stdout)?.[0];
  yield {
    work: `Export of ${examples}`,
    figure: `${described(exporting)}, a file of ${megabytes(statSync(path).size)}`,
  };
  yield { work: 'Import of the same', figure: described(await rig.mailsift(rig.folder(), ['import', path])) };
}
