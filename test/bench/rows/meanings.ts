import { cpSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { DATABASE_FILE } from '../../../main/engine/data-folder.ts';
import { openApp } from '../app.ts';
import type { Findings } from '../figures.ts';
import { atBothSizes, cpuMsOf, growth, type Time } from '../growth.ts';
import type { Rig } from '../rig.ts';

/** Works on a copy of a data folder, as an earlier policy would have left it. */
async function outdated(rig: Rig, original: string, work: (home: string) => Promise<Time>): Promise<Time> {
  const home = rig.folder();
  cpSync(original, home, { recursive: true });
  new Sqlite(join(home, DATABASE_FILE)).exec('UPDATE learning SET derivedBy = 0').close();
  return work(home).finally(() => rmSync(home, { recursive: true }));
}

async function launchToList(home: string): Promise<Time> {
  const startedAt = performance.now();
  const app = await openApp(home);
  try {
    await app.page.getByRole('row').first().waitFor({ timeout: 0 });
    return { ms: performance.now() - startedAt, cpuMs: await cpuMsOf(app) };
  } finally {
    await app.electron.close();
  }
}

export async function* meanings(rig: Rig): Findings {
  const ways = {
    'Deriving all meanings again, in "account list"': (home: string) =>
      rig.mailsift(home, ['account', 'list']),
    'The same, from launch to the Inbox list': launchToList,
    '"relearn", which also trains and judges all mail': (home: string) => rig.mailsift(home, ['relearn']),
  };
  for (const [work, way] of Object.entries(ways))
    yield growth(rig, work, await atBothSizes(rig, ({ home }) => outdated(rig, home, way)));
}
