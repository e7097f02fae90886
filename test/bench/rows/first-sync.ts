import { compared, type Finding, type Findings } from '../figures.ts';
import { peersFirstSync } from '../peers.ts';
import { type Cost, expectLines, sideBySide } from '../programs.ts';
import type { Rig, Sample } from '../rig.ts';
import { ROUND_TRIP_MS, startSlowLink } from '../slow-link.ts';

async function firstSync(rig: Rig, sample: Sample, least?: number, port?: number): Promise<Finding> {
  async function ours(): Promise<Cost> {
    const home = await rig.home([sample.address], port);
    const cost = await rig.mailsift(home, ['sync']);
    expectLines('mailsift list', await rig.mailsift(home, ['list', '--json']), sample.count);
    return cost;
  }
  const [cost, theirs] = await sideBySide(rig.runs, ours, () => peersFirstSync(rig, sample, port));
  return compared(`First sync of ${sample.title}`, cost, 'mbsync and bogofilter', theirs, least);
}

export async function* sync(rig: Rig): Findings {
  yield firstSync(rig, (await rig.sample())!, 2);
}

export async function* kinds(rig: Rig): Findings {
  for (const [kind, least] of [
    ['English', 2],
    ['Chinese', 1],
    ['heavy HTML', 2],
  ] as const) {
    const sample = await rig.sample(kind);
    if (sample) yield firstSync(rig, sample, least);
  }
}

export async function* slowLink(rig: Rig): Findings {
  const link = await startSlowLink(rig.server.port);
  try {
    const finding = await firstSync(rig, (await rig.sample())!, 2, link.port);
    yield { ...finding, work: `${finding.work}, with ${ROUND_TRIP_MS} ms of delay` };
  } finally {
    link.stop();
  }
}
