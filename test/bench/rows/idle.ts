import { setTimeout as sleep } from 'node:timers/promises';
import { type App, openApp, until } from '../app.ts';
import { counted, type Findings, megabytes } from '../figures.ts';
import { copiesOf } from '../mail.ts';
import type { Rig } from '../rig.ts';

const AT_ONCE = 250;
/** Long enough for spare workers to be dismissed. */
const SETTLING_MS = 35_000;
/** Takes in one routine check of the server. */
const IDLE_MS = 60_000;
/** Two readings of the same process differ by about this share. */
const NOISE = 0.05;

function usageOf({ electron }: App) {
  return electron.evaluate(({ app }) => {
    const processes = app.getAppMetrics();
    return {
      cpuMs: processes.reduce((sum, { cpu }) => sum + 1000 * (cpu.cumulativeCPUUsage ?? 0), 0),
      bytes: processes.reduce((sum, { memory }) => sum + 1024 * memory.workingSetSize, 0),
    };
  });
}

export async function* idle(rig: Rig): Findings {
  const address = await rig.mailbox('idle', rig.messages);
  const app = await openApp(await rig.syncedHome(address), ['--hidden']);
  const inbox = async () => (await app.request('overview')).counts[0].inbox;
  let delivered = rig.messages;

  async function usageAfterArrivals(count: number) {
    for (const end = delivered + count; delivered < end; delivered += AT_ONCE) {
      const letters = [...copiesOf(rig.corpus, AT_ONCE, delivered)];
      const expected = (await inbox()) + letters.filter(({ spam }) => !spam).length / 2;
      rig.server.fill(
        address,
        'INBOX',
        letters.map(({ source }) => source),
      );
      const isStored = async () =>
        (await inbox()) >= expected && (await app.request('overview')).accounts[0].activity === 'idle';
      await until(isStored, 100);
    }
    await app.indexed();
    await sleep(SETTLING_MS);
    return usageOf(app);
  }

  try {
    let after = await usageAfterArrivals(rig.messages / 5);
    // The second round tells a leak from heaps that grow to their working size.
    for (const round of ['first', 'next']) {
      const before = after;
      after = await usageAfterArrivals(rig.messages);
      yield {
        work: `Memory of all processes, before and after the ${round} ${counted(rig.messages)} arrivals`,
        figure: `${megabytes(before.bytes)} and ${megabytes(after.bytes)}`,
        target: `no growth beyond ${100 * NOISE}%`,
        met: after.bytes <= before.bytes * (1 + NOISE),
      };
    }
    await sleep(IDLE_MS);
    const share = ((await usageOf(app)).cpuMs - after.cpuMs) / IDLE_MS;
    yield {
      work: 'Idle and hidden',
      figure: `${(100 * share).toFixed(2)}% of a core`,
      target: '1%',
      met: share < 0.01,
    };
  } finally {
    await app.electron.close();
  }
}
