import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { DATABASE_FILE } from '../../../main/engine/data-folder.ts';
import { mailWithAttachments } from '../../support/attached-mail.ts';
import { until } from '../app.ts';
import { counted, type Findings } from '../figures.ts';
import { atBothSizes, growth, inWindow, isIdle, type Synced, type Time, timeIn } from '../growth.ts';
import type { Rig } from '../rig.ts';

/** So much of a mailbox's size arrives at once. */
const SHARE = 0.01;

function digestsFrom(home: string, sender: string): string[] {
  const database = new Sqlite(join(home, DATABASE_FILE), { readonly: true });
  try {
    return database
      .prepare('SELECT digest FROM contents WHERE fromAddress GLOB ?')
      .pluck()
      .all(`${sender}*`) as string[];
  } finally {
    database.close();
  }
}

interface Post {
  deliver: () => void;
  isStored: () => boolean;
}

export async function* attachments(rig: Rig): Findings {
  const samples = await mailWithAttachments();
  const isRead = (digest: string) =>
    samples.some(({ words }) => digest.includes(JSON.stringify(words).slice(1, -1)));

  /** Each message comes from another stranger, since nobody else's attachments are opened. */
  const arriving =
    (sender: string, measure: (home: string, post: Post) => Promise<Time>) =>
    async ({ count, address, home }: Synced) => {
      const sources = Array.from({ length: Math.ceil(count * SHARE) }, (_, at) =>
        samples[at % samples.length].source.toString().replace('desk@', `${sender}${at}@`),
      );
      const time = await measure(home, {
        deliver: () => rig.server.fill(address, 'INBOX', sources),
        isStored: () => digestsFrom(home, sender).length >= sources.length,
      });
      const read = digestsFrom(home, sender).filter(isRead).length;
      if (read !== sources.length)
        throw new Error(`The attachments of ${read} of ${sources.length} were read.`);
      return time;
    };

  const bySync = arriving('first-stranger', (home, { deliver }) => {
    deliver();
    return rig.mailsift(home, ['sync']);
  });
  const byWindow = arriving('second-stranger', (home, { deliver, isStored }) =>
    inWindow(home, (app) =>
      timeIn(app, () => {
        deliver();
        return until(async () => isStored() && isIdle(app), 200);
      }),
    ),
  );
  const sizes = [1, 10].map((factor) => counted(factor * rig.messages * SHARE)).join(' and ');
  yield growth(rig, `A sync of ${sizes} arrivals with attachments`, await atBothSizes(rig, bySync));
  yield growth(rig, 'The same in the window, from their delivery', await atBothSizes(rig, byWindow));
}
