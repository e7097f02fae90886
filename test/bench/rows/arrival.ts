import { once } from 'node:events';
import { watch } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { startProgram } from '../../support/launch.ts';
import { type Findings, spread, within } from '../figures.ts';
import { copiesOf } from '../mail.ts';
import { AS_NODE, MAILSIFT, type Rig } from '../rig.ts';

const ARRIVALS = 32;
const TARGET_MS = 200;
const START_MS = 3000;
/** Longer than the server's delay, so that the notice of one move does not bring the next arrival early. */
const PAUSE_MS = 700;
/** These come so far apart that the workers have ended before each. */
const ARRIVALS_AT_REST = 8;
const REST_MS = 12_000;
/** Spam that has not moved by then was not recognised, and is left out. */
const PATIENCE_MS = 3000;

async function timeOf(event: (options: { signal: AbortSignal }) => Promise<unknown>): Promise<number> {
  return event({ signal: AbortSignal.timeout(PATIENCE_MS) }).then(
    () => performance.now(),
    () => NaN,
  );
}

/** A bare client idles beside Mailsift, to show how much of the wait is the server's own. */
export async function* arrival(rig: Rig): Findings {
  const { server } = rig;
  const address = await rig.mailbox('watched', rig.messages);
  const home = await rig.syncedHome(address);
  const mailsift = startProgram(MAILSIFT[0], [...MAILSIFT.slice(1), 'sync', '--watch'], {
    home,
    env: AS_NODE,
  });
  const bare = await server.mailbox(address).connection();
  await bare.mailboxOpen('INBOX', { readOnly: true });
  bare.idle().catch(() => {});
  // Moved mail carries a keyword, so it does not land in `new`.
  const junk = watch(join(server.root, 'mail', address, 'Maildir', '.Junk', 'cur'));
  await sleep(START_MS);

  const spam = rig.corpus.filter(({ spam }) => spam);
  async function waitsOf(count: number, first: number, pauseMs: number) {
    const waits: { noticed: number; moved: number }[] = [];
    for (const { source } of copiesOf(spam, count, first)) {
      await sleep(pauseMs);
      server.fill(address, 'INBOX', [source]);
      const arrivedAt = performance.now();
      const [noticedAt, movedAt] = await Promise.all([
        timeOf((options) => once(bare, 'exists', options)),
        timeOf((options) => once(junk, 'change', options)),
      ]);
      if (movedAt && noticedAt) waits.push({ noticed: noticedAt - arrivedAt, moved: movedAt - arrivedAt });
    }
    return waits;
  }
  const afterRest = await waitsOf(ARRIVALS_AT_REST, rig.messages, REST_MS);
  const waits = await waitsOf(ARRIVALS, rig.messages + ARRIVALS_AT_REST, PAUSE_MS);
  junk.close();
  server.mailbox(address).close();
  mailsift.child.kill();
  await mailsift.result;

  if (waits.length === 0 || afterRest.length === 0) throw new Error('No message was moved.');
  yield within(
    TARGET_MS,
    `From arrival to Junk, for the ${waits.length} of ${ARRIVALS} that moved`,
    waits.map(({ moved }) => moved),
  );
  yield {
    work: "Dovecot's delay in telling a bare client",
    figure: spread(waits.map(({ noticed }) => noticed)),
  };
  yield within(
    TARGET_MS,
    'From that notice to Junk',
    waits.map(({ noticed, moved }) => moved - noticed),
  );
  yield within(
    TARGET_MS,
    `The same with the workers ended, for the ${afterRest.length} of ${ARRIVALS_AT_REST} that moved`,
    afterRest.map(({ noticed, moved }) => moved - noticed),
  );
}
