import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { CAPABILITIES, startDovecot } from '../../support/dovecot.ts';
import { counted, described, type Findings, megabytes, seconds, times } from '../figures.ts';
import { sideBySide } from '../programs.ts';
import type { Rig } from '../rig.ts';

const MOST_BYTES = 700e6;

export function bytesIn(folder: string, prefix: string): number {
  const paths = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((path) =>
    path.startsWith(prefix),
  );
  return paths.reduce((sum, path) => sum + statSync(join(folder, path)).size, 0);
}

async function syncs(rig: Rig, home: string) {
  const first = await rig.mailsift(home, ['sync']);
  const [later] = await sideBySide(rig.runs, () => rig.mailsift(home, ['sync']));
  return { first, later };
}

async function syncsWithoutCondstore(rig: Rig) {
  const server = await startDovecot({ capability: CAPABILITIES.uidplus });
  try {
    const address = await rig.mailbox('plain', 10 * rig.messages, rig.corpus, server);
    return await syncs(rig, await rig.home([address], server.port, server));
  } finally {
    await server.stop();
  }
}

export async function* scale(rig: Rig): Findings {
  const [ordinary, large] = [await rig.ordinaryMailbox(), await rig.largeMailbox()];
  const small = await rig.mailsift(await rig.home([ordinary]), ['sync']);
  const home = await rig.home([large]);
  const { first, later } = await syncs(rig, home);
  const count = 10 * rig.messages;
  yield {
    work: `First sync of ${counted(count)} messages`,
    figure: `${described(first)}, ${times(first.ms / small.ms)} that of ${counted(rig.messages)}`,
    target: `12 times, under ${megabytes(MOST_BYTES)}`,
    met: first.ms <= 12 * small.ms && first.peakBytes < MOST_BYTES,
  };
  yield {
    work: 'Stored, before the window builds its search index',
    figure: `${counted(bytesIn(home, 'mailsift.') / count)} bytes a message, and a model of ${megabytes(bytesIn(home, 'model'))}`,
  };
  yield {
    work: 'A sync with nothing new, with CONDSTORE',
    figure: described(later),
    target: '1 s',
    met: later.ms < Math.min(1000, first.ms / 10),
  };
  const plain = await syncsWithoutCondstore(rig);
  yield {
    work: 'A sync with nothing new, without CONDSTORE',
    figure: described(plain.later),
    target: `a tenth of its first sync, ${seconds(plain.first.ms)}`,
    met: plain.later.ms < plain.first.ms / 10,
  };
}
