import { setTimeout as sleep } from 'node:timers/promises';
import type { App } from './app.ts';

/** A person's pause between two gestures. */
const PAUSE_MS = 400;
const SCROLL_FRAMES = 300;
const SCROLL_PIXELS_A_FRAME = 60;

/** Runs in the page: the time from the next input until other rows are in the list. */
function awaitOtherRows(input: string): Promise<number> {
  const shown = () =>
    `${document.querySelector('h1')?.textContent} ${document.querySelector('[role=grid]')?.ariaRowCount} ${document.querySelector('[role=row]')?.id}`;
  // The heading changes at once, while the rows still answer the question before.
  const AWAITED = '[role=grid][aria-busy=true], [data-waiting=true]';
  const before = shown();
  let startedAt = 0;
  addEventListener(input, (event) => (startedAt = event.timeStamp), { once: true, capture: true });
  return new Promise((resolve, reject) => {
    const observer = new MutationObserver(() => {
      if (!startedAt || shown() === before || document.querySelector(AWAITED)) return;
      observer.disconnect();
      resolve(performance.now() - startedAt);
    });
    observer.observe(document.body, { subtree: true, childList: true, attributes: true });
    setTimeout(() => reject(new Error(`The list did not change after ${input}.`)), 10_000);
  });
}

async function timeGesture({ page }: App, input: string, gesture: () => Promise<void>): Promise<number> {
  await sleep(PAUSE_MS);
  const changed = page.evaluate(awaitOtherRows, input);
  await page.evaluate('0');
  return (await Promise.all([changed, gesture()]))[0];
}

export function changeView(app: App, name: string): Promise<number> {
  const link = app.page.getByRole('navigation').getByRole('link', { name: new RegExp(`^${name}`) });
  return timeGesture(app, 'click', () => link.click());
}

export function search(app: App, text: string): Promise<number> {
  return timeGesture(app, 'input', () => app.page.getByRole('searchbox').fill(text));
}

/** Marks the first row as spam. Gives the time until the list has changed, and until the model rates it anew. */
export async function correct(app: App): Promise<{ listMs: number; modelMs: number }> {
  await app.page.getByRole('row').first().click();
  await sleep(PAUSE_MS);
  const { rows } = await app.request('list', { view: 'inbox', accountId: null, offset: 0, limit: 1 });
  const learnt = app.page.evaluate(async (id) => {
    async function probability(): Promise<number | undefined> {
      const reply = await window.mailsift.request('message', { id });
      return 'value' in reply ? reply.value.explanation.probability : undefined;
    }
    const before = await probability();
    const { timeStamp } = await new Promise<Event>((resolve) =>
      addEventListener('keydown', resolve, { once: true, capture: true }),
    );
    do await new Promise(requestAnimationFrame);
    while ((await probability()) === before && performance.now() - timeStamp < 5000);
    return performance.now() - timeStamp;
  }, rows[0].id);
  const listMs = await timeGesture(app, 'keydown', () => app.page.keyboard.press('!'));
  return { listMs, modelMs: await learnt };
}

/** Scrolls steadily. A frame is dropped if it comes late, and blank if its last row is missing. */
export function scroll({ page }: App): Promise<{ frames: number; dropped: number; blank: number }> {
  return page.evaluate(
    async ([frames, pixels]) => {
      const grid = document.querySelector('[role=grid]')!;
      const nextFrame = () => new Promise(requestAnimationFrame);
      const { bottom } = grid.getBoundingClientRect();
      let [dropped, blank, previous] = [0, 0, await nextFrame()];
      for (let frame = 0; frame < frames; frame++) {
        const lastRow = grid.querySelector('[role=row]:last-child');
        if (!lastRow || lastRow.getBoundingClientRect().bottom < bottom) blank++;
        grid.scrollBy(0, pixels);
        const now = await nextFrame();
        dropped += Math.max(0, Math.round((now - previous) / (1000 / 60)) - 1);
        previous = now;
      }
      grid.scrollTo(0, 0);
      return { frames, dropped, blank };
    },
    [SCROLL_FRAMES, SCROLL_PIXELS_A_FRAME],
  );
}
