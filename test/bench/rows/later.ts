import { type App, until } from '../app.ts';
import { counted, type Findings } from '../figures.ts';
import { changeView } from '../gestures.ts';
import { atBothSizes, growth, inWindow, isIdle, LARGE_SENDERS, timeIn } from '../growth.ts';
import type { Rig } from '../rig.ts';

async function countInLater(rig: Rig, address: string): Promise<number> {
  const client = await rig.server.mailbox(address).connection();
  const { messages } = await client.status('Later', { messages: true });
  rig.server.mailbox(address).close();
  return messages;
}

async function putOff(app: App) {
  await changeView(app, 'Subscriptions');
  for (const sender of LARGE_SENDERS)
    await app.page.getByRole('row').filter({ hasText: sender }).getByRole('checkbox').check();
  const undecided = async () =>
    (await app.request('subscriptions', { accountId: null, limit: 0 })).undecidedMail;
  const before = await undecided();
  return timeIn(app, async () => {
    await app.page.keyboard.press('l');
    await until(async () => (await undecided()) < before, 50);
    await until(() => isIdle(app), 200);
  });
}

export async function* later(rig: Rig): Findings {
  const moved = Math.ceil(rig.messages / 2);
  const runs = await atBothSizes(rig, async ({ address, home }) => {
    async function leaving<Result>(count: number, work: Promise<Result>): Promise<Result> {
      const [result, found] = [await work, await countInLater(rig, address)];
      if (found !== count) throw new Error(`Later holds ${found} messages, not ${count}.`);
      return result;
    }
    return [
      await leaving(moved, rig.mailsift(home, ['subscriptions', 'later', ...LARGE_SENDERS])),
      await leaving(0, rig.mailsift(home, ['undo'])),
      await leaving(moved, inWindow(home, putOff)),
    ];
  });
  const works = [
    `Moving ${counted(moved)} messages with "subscriptions later"`,
    'Bringing them back with "undo"',
    'Moving them in the window, from the key until the server has them all',
  ];
  for (const [at, work] of works.entries()) yield growth(rig, work, [runs[0][at], runs[1][at]]);
}
