import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import Sqlite from 'better-sqlite3';
import { DATABASE_FILE } from '../../../main/engine/data-folder.ts';
import { ensureBuilt, ROOT, SANDBOX_ARGS } from '../../support/launch.ts';
import { desktopWithTray } from '../../support/tray.ts';
import { until } from '../app.ts';
import { counted, type Finding, type Findings, megabytes } from '../figures.ts';
import { copiesOf } from '../mail.ts';
import { copyOfElectron, type Footprint, startResident } from '../resident.ts';
import { AS_NODE, MAILSIFT, type Rig } from '../rig.ts';

const AT_ONCE = 250;
/** Workers end after ten seconds, and V8 pools their pages for some more. */
const SETTLING_MS = 25_000;
/** Takes in one routine check of the server. */
const IDLE_MS = 45_000;
const EMPTY_START_MS = 4000;
/** Two readings of the same process differ by about this share. */
const NOISE = 0.05;

const EMPTY_APP = `const { app, Menu } = require('electron');
app.setPath('userData', __dirname);
Menu.setApplicationMenu(null);`;

interface Subject {
  name: string;
  title: string;
  targetBytes: number;
  args: string[];
  env: NodeJS.ProcessEnv;
  /** The same runtime with nothing to do. */
  floor: { title: string; args: string[] };
}

function inTray(rig: Rig): Subject {
  const empty = rig.folder();
  writeFileSync(join(empty, 'package.json'), '{ "main": "main.cjs" }');
  writeFileSync(join(empty, 'main.cjs'), EMPTY_APP);
  return {
    name: 'tray',
    title: 'The app in the tray',
    targetBytes: 200e6,
    args: [ROOT, ...SANDBOX_ARGS, '--hidden'],
    env: desktopWithTray(rig.folder()),
    floor: { title: 'An empty Electron with no window', args: [empty, ...SANDBOX_ARGS] },
  };
}

const WATCHING: Subject = {
  name: 'watch',
  title: 'sync --watch',
  targetBytes: 150e6,
  args: [...MAILSIFT.slice(1), 'sync', '--watch'],
  env: AS_NODE,
  floor: { title: 'An empty start of Electron as Node', args: ['-e', 'setInterval(() => {}, 1e6)'] },
};

const described = ({ bytes, ownBytes }: Footprint) =>
  `${megabytes(bytes)} (${megabytes(ownBytes)} without pages of files)`;

async function floorOf(electron: string, { floor, env }: Subject): Promise<Finding> {
  const empty = startResident(electron, floor.args, { env });
  await sleep(EMPTY_START_MS);
  const figure = described(empty.footprint());
  await empty.stop();
  return { work: floor.title, figure };
}

async function measure(rig: Rig, subject: Subject): Promise<Finding[]> {
  const { name, title, targetBytes, args, env } = subject;
  const electron = copyOfElectron(rig.folder());
  const address = await rig.mailbox(name, rig.messages);
  const home = await rig.syncedHome(address);
  const floor = await floorOf(electron, subject);
  const mailsift = startResident(electron, args, { home, env });
  const database = new Sqlite(join(home, DATABASE_FILE));
  const stored = database.prepare<[], number>('SELECT count(*) FROM messages').pluck();
  let delivered = rig.messages;

  async function restAfterArrivals(count: number): Promise<Footprint & { load: number }> {
    for (const end = delivered + count; delivered < end;) {
      const sources = Array.from(copiesOf(rig.corpus, AT_ONCE, delivered), ({ source }) => source);
      rig.server.fill(address, 'INBOX', sources);
      delivered += AT_ONCE;
      await until(() => Promise.resolve(stored.get()! >= delivered), 50);
    }
    await until(async () => (await mailsift.load(2000)) < 0.02, 0);
    await sleep(SETTLING_MS);
    return { load: await mailsift.load(IDLE_MS), ...mailsift.footprint() };
  }

  try {
    // A few arrivals come first, so that every worker has run.
    const first = await restAfterArrivals(AT_ONCE);
    // The second round tells a leak from caches that grow to their working size.
    const later = [await restAfterArrivals(rig.messages), await restAfterArrivals(rig.messages)];
    const { load } = later[1];
    return [
      {
        work: `${title}, at rest with ${counted(rig.messages)} messages`,
        figure: described(first),
        target: megabytes(targetBytes),
        met: first.bytes <= targetBytes,
      },
      {
        work: `The same after ${counted(rig.messages)} arrivals, and after as many again`,
        figure: later.map(described).join(' and '),
        target: `no growth beyond ${100 * NOISE}%`,
        met: later.every(({ bytes }) => bytes <= first.bytes * (1 + NOISE)),
      },
      {
        work: 'Its load at rest',
        figure: `${(100 * load).toFixed(2)}% of a core`,
        target: '1%',
        met: load < 0.01,
      },
      floor,
    ];
  } finally {
    database.close();
    await mailsift.stop();
  }
}

/** Memory is PSS over all of a program's processes. Most of the time goes on waiting, so the two run side by side. */
export async function* idle(rig: Rig): Findings {
  await ensureBuilt();
  const measuring = [inTray(rig), WATCHING].map((subject) => measure(rig, subject));
  await Promise.allSettled(measuring);
  for (const findings of measuring) yield* await findings;
}
