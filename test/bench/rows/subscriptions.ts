import type { App } from '../app.ts';
import { counted, type Findings, median, within } from '../figures.ts';
import { changeView } from '../gestures.ts';
import { atBothSizes, growth, inWindow, timeIn } from '../growth.ts';
import { sideBySide } from '../programs.ts';
import type { Rig } from '../rig.ts';

const OPENINGS = 10;

async function openings(app: App) {
  const { total, undecidedMail } = await app.request('subscriptions', { accountId: null, limit: 0 });
  const [each, cpuOfEach]: number[][] = [[], []];
  for (let round = 0; round < OPENINGS; round++) {
    await changeView(app, 'Inbox');
    const open = async () => void each.push(await changeView(app, 'Subscriptions'));
    cpuOfEach.push((await timeIn(app, open)).cpuMs);
  }
  return { total, undecidedMail, each, ms: median(each), cpuMs: median(cpuOfEach) };
}

export async function* subscriptions(rig: Rig): Findings {
  const listings = await atBothSizes(
    rig,
    async ({ home }) => (await sideBySide(rig.runs, () => rig.mailsift(home, ['subscriptions'])))[0],
  );
  yield growth(rig, '"subscriptions"', listings);

  const opened = await atBothSizes(rig, ({ home }) => inWindow(home, openings));
  yield growth(rig, 'Opening Subscriptions', opened);
  const { total, undecidedMail, each } = opened[1];
  const size = `${counted(undecidedMail)} messages from ${counted(total)} bulk senders`;
  yield within(100, `The same at ${counted(10 * rig.messages)}, with ${size}`, each);
}
