import { openApp, until } from '../app.ts';
import { counted, type Findings, seconds, within } from '../figures.ts';
import { changeView } from '../gestures.ts';
import type { Letter } from '../mail.ts';
import type { Rig } from '../rig.ts';

const SENDERS = 500;
const OPENINGS = 10;
const CLEARED = 2000;

/** Half of the good mail becomes mailings, of which a few senders write most. */
function withMailings(corpus: Letter[]): Letter[] {
  return corpus.map((letter, at) => {
    if (letter.spam || at % 2 === 0) return letter;
    const shop = `shop${Math.floor(SENDERS * ((at * Math.SQRT2) % 1) ** 2)}.example`;
    const head = `From: news@${shop}\nSubject: Issue ${at}\nList-Unsubscribe: <https://${shop}/leave>\n`;
    return {
      ...letter,
      source: Buffer.concat([Buffer.from(head), letter.source.subarray(letter.source.indexOf('\n\n') + 1)]),
    };
  });
}

export async function* subscriptions(rig: Rig): Findings {
  const count = 10 * rig.messages;
  const app = await openApp(
    await rig.syncedHome(await rig.mailbox('mailings', count, withMailings(rig.corpus))),
  );
  try {
    await app.indexed();
    const { total, undecidedMail, rows } = await app.request('subscriptions', { accountId: null, limit: 30 });
    const openings: number[] = [];
    for (let round = 0; round < OPENINGS; round++) {
      await changeView(app, 'Inbox');
      openings.push(await changeView(app, 'Subscriptions'));
    }
    const size = `${counted(count)} messages, ${counted(undecidedMail)} of them from ${counted(total)} bulk senders`;
    yield within(100, `Opening Subscriptions with ${size}`, openings);

    const startedAt = performance.now();
    let [keys, cleared] = [0, 0];
    for (; cleared < CLEARED && keys < rows.length; cleared += rows[keys++].inInbox)
      await app.page.keyboard.press('l');
    await until(async () => {
      const left = (await app.request('subscriptions', { accountId: null, limit: 0 })).undecidedMail;
      return (
        left === undecidedMail - cleared && (await app.request('overview')).accounts[0].pendingMoves === 0
      );
    }, 200);
    const ms = performance.now() - startedAt;
    yield {
      work: `From the first of ${keys} keys until the server has moved ${counted(cleared)} messages`,
      figure: seconds(ms),
      target: '120 s',
      met: ms < 120_000,
    };
  } finally {
    await app.electron.close();
  }
}
