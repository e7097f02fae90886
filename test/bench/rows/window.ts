import { type App, openApp, until } from '../app.ts';
import { counted, type Findings, milliseconds, seconds, within } from '../figures.ts';
import { changeView, correct, scroll, search } from '../gestures.ts';
import { launching } from '../launching.ts';
import type { Rig } from '../rig.ts';
import { bytesIn } from './scale.ts';

const VIEWS = ['Spam', 'Unsure', 'Rescue', 'Inbox'];
/** From a word in nearly every message to one in few. */
const SEARCHES = ['the', 'linux', 't', 'free money', '我们', 'meeting', 'co', 'razor', '的', 'that is'];
const CORRECTIONS = 20;

async function* firstSync(app: App, launchedAt: number): Findings {
  const delays = await app.electron.evaluateHandle(() => {
    const histogram = process.getBuiltinModule('perf_hooks').monitorEventLoopDelay({ resolution: 5 });
    histogram.enable();
    return histogram;
  });
  const hasVerdicts = async () => {
    const { rows } = await app.request('list', { view: 'inbox', accountId: null, offset: 0, limit: 20 });
    return rows.some(({ score }) => score !== 0);
  };
  await until(hasVerdicts, 100);
  const reviewableMs = performance.now() - launchedAt;
  yield {
    work: 'From launch to the newest mail with its verdicts, in a first sync',
    figure: seconds(reviewableMs),
    target: '3 s',
    met: reviewableMs <= 3000,
  };

  await until(async () => (await app.request('overview')).accounts[0].activity === 'idle', 500);
  const syncedAt = performance.now();
  const [usual, longest] = await delays.evaluate((histogram) => [
    histogram.percentile(99) / 1e6,
    histogram.max / 1e6,
  ]);
  yield {
    work: `The main event loop's delay during that sync of ${seconds(syncedAt - launchedAt)}`,
    figure: `99th percentile ${milliseconds(usual)}, longest ${milliseconds(longest)}`,
    target: '50 ms',
    met: usual < 50,
  };
  await app.indexed();
  yield { work: 'From then until all mail can be searched', figure: seconds(performance.now() - syncedAt) };
}

async function* reviewing(app: App): Findings {
  const changes: number[] = [];
  for (let round = 0; round < 5; round++) for (const view of VIEWS) changes.push(await changeView(app, view));
  yield within(50, 'Changing view', changes);

  const searches: number[] = [];
  for (const text of [...SEARCHES, ...SEARCHES]) {
    searches.push(await search(app, text));
    await search(app, '');
  }
  yield within(50, 'Searching', searches);

  const { frames, dropped, blank } = await scroll(app);
  yield {
    work: `Scrolling for ${frames} frames`,
    figure: `${dropped} dropped, ${blank} with rows missing`,
    target: 'none',
    met: dropped + blank === 0,
  };

  const corrections = [];
  for (let count = 0; count < CORRECTIONS; count++) corrections.push(await correct(app));
  yield within(
    50,
    'From a correction to the list changing',
    corrections.map(({ listMs }) => listMs),
  );
  yield within(
    200,
    'From a correction to the model having learnt it',
    corrections.map(({ modelMs }) => modelMs),
  );
}

export async function* window(rig: Rig): Findings {
  const home = await rig.home([await rig.largeMailbox()]);
  const launchedAt = performance.now();
  const app = await openApp(home);
  try {
    yield* firstSync(app, launchedAt);
    yield* reviewing(app);
  } finally {
    await app.electron.close();
  }
  yield await launching(rig, home);
  const count = 10 * rig.messages;
  yield {
    work: `Stored for ${counted(count)} messages, with the search index`,
    figure: `${counted(bytesIn(home, 'mailsift.') / count)} bytes a message`,
  };
}
