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

/** Guards against timing a sync that has opened nothing. Such words are in no message's own text. */
function expectRead(home: string, sender: string, words: string[], count: number): void {
  const database = new Sqlite(join(home, DATABASE_FILE), { readonly: true });
  const digests = database.prepare('SELECT digest FROM contents WHERE fromAddress GLOB ?').pluck();
  const read = (digests.all(`${sender}*`) as string[]).filter((digest) =>
    words.some((text) => digest.includes(JSON.stringify(text).slice(1, -1))),
  );
  database.close();
  if (read.length !== count) throw new Error(`The attachments of ${read.length} of ${count} were read.`);
}

export async function* attachments(rig: Rig): Findings {
  const samples = await mailWithAttachments();
  const words = samples.map((sample) => sample.words);

  /** Each message comes from another stranger, since nobody else's attachments are opened. */
  const arriving =
    (sender: string, measure: (home: string, deliver: () => number) => Promise<Time>) =>
    async ({ count, address, home }: Synced) => {
      const sources = Array.from({ length: Math.ceil(count * SHARE) }, (_, at) =>
        samples[at % samples.length].source.toString().replace('desk@', `${sender}${at}@`),
      );
      const time = await measure(home, () => (rig.server.fill(address, 'INBOX', sources), sources.length));
      expectRead(home, sender, words, sources.length);
      return time;
    };

  const bySync = arriving('post', (home, deliver) => {
    deliver();
    return rig.mailsift(home, ['sync']);
  });
  const byWindow = arriving('mail', (home, deliver) =>
    inWindow(home, async (app) => {
      const inInbox = async () => (await app.request('overview')).counts[0].inbox;
      const expected = (await inInbox()) + deliver();
      return timeIn(app, () => until(async () => (await inInbox()) === expected && isIdle(app), 200));
    }),
  );
  const sizes = [1, 10].map((factor) => counted(factor * rig.messages * SHARE)).join(' and ');
  yield growth(rig, `A sync of ${sizes} arrivals with attachments`, await atBothSizes(rig, bySync));
  yield growth(rig, 'The same in the window, from their delivery', await atBothSizes(rig, byWindow));
}
