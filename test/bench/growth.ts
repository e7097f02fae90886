import { findKind } from '../../main/mail/kinds/kind.ts';
import { parseMail } from '../../main/mail/parse-mail.ts';
import { type App, openApp, until } from './app.ts';
import { counted, type Finding, seconds, times } from './figures.ts';
import type { Letter } from './mail.ts';
import type { Cost } from './programs.ts';
import type { Rig } from './rig.ts';

const SMALL_SENDERS = 500;
/** Between them they write half an ordinary mailbox's worth, whatever the size of the mailbox. */
export const LARGE_SENDERS = Array.from({ length: 5 }, (_, at) => `daily@paper${at}.example`);
const MOST_GROWTH = 12;

/** A synced data folder, and the mailbox that it follows. */
export interface Synced {
  count: number;
  address: string;
  home: string;
}

export type Time = Pick<Cost, 'ms' | 'cpuMs'>;

function asMailing(letter: Letter, sender: string, issue: number): Letter {
  const head = `From: ${sender}\nSubject: Issue ${issue}\nList-Unsubscribe: <https://${sender.split('@')[1]}/leave>\n`;
  const body = letter.source.subarray(letter.source.indexOf('\n\n') + 1);
  return { ...letter, source: Buffer.concat([Buffer.from(head), body]) };
}

/** Some of a corpus reads like a list's mail or a receipt under any heading, and Later would leave that. */
async function bulkAmong(letters: Letter[]): Promise<Letter[]> {
  const bulk: Letter[] = [];
  for (const letter of letters.filter(({ spam }) => !spam)) {
    const { digest } = await parseMail(asMailing(letter, LARGE_SENDERS[0], 0).source);
    if (findKind(digest) === 'bulk') bulk.push(letter);
  }
  return bulk;
}

/** Half of the good mail comes from the small senders. The large senders' mail is spread evenly over all of it. */
async function withMailings(rig: Rig, count: number): Promise<Letter[]> {
  const { corpus, messages } = rig;
  const bulk = await rig.once('bulk', () => bulkAmong(corpus.slice(0, messages / 5)));
  const mixed = corpus.map((letter, at) => {
    const shop = Math.floor(SMALL_SENDERS * ((at * Math.SQRT2) % 1) ** 1.5);
    return letter.spam || at % 2 === 0 ? letter : asMailing(letter, `news@shop${shop}.example`, at);
  });
  const letters = Array.from({ length: count }, (_, at) => mixed[at % mixed.length]);
  const good = [...letters.keys()].filter((at) => !letters[at].spam);
  const issues = Math.min(Math.ceil(messages / 2), good.length);
  for (let issue = 0; issue < issues; issue++) {
    const at = good[Math.floor((issue * good.length) / issues)];
    letters[at] = asMailing(bulk[issue % bulk.length], LARGE_SENDERS[issue % LARGE_SENDERS.length], issue);
  }
  return letters;
}

export const isIdle = async (app: App): Promise<boolean> => {
  const [{ activity, pendingMoves }] = (await app.request('overview')).accounts;
  return activity === 'idle' && pendingMoves === 0;
};

/** Works in a window that has nothing else to do. */
export async function inWindow<Result>(home: string, work: (app: App) => Promise<Result>): Promise<Result> {
  const app = await openApp(home);
  try {
    await app.indexed();
    await until(() => isIdle(app), 200);
    return await work(app);
  } finally {
    await app.electron.close();
  }
}

/** The processor time that the app's processes have used since its launch. */
export const cpuMsOf = ({ electron }: App): Promise<number> =>
  electron.evaluate(({ app }) =>
    app.getAppMetrics().reduce((sum, { cpu }) => sum + 1000 * (cpu.cumulativeCPUUsage ?? 0), 0),
  );

export async function timeIn(app: App, work: () => Promise<void>): Promise<Time> {
  const [cpuBefore, startedAt] = [await cpuMsOf(app), performance.now()];
  await work();
  return { ms: performance.now() - startedAt, cpuMs: (await cpuMsOf(app)) - cpuBefore };
}

/** Measures with the ordinary size and with ten times that. All rows share the two data folders. */
export async function atBothSizes<Result>(
  rig: Rig,
  measure: (synced: Synced) => Promise<Result>,
): Promise<Result[]> {
  const results: Result[] = [];
  for (const count of [rig.messages, 10 * rig.messages]) {
    const synced = await rig.once(`synced ${count}`, async () => {
      const address = await rig.mailbox(`mailings${count}`, count, await withMailings(rig, count));
      return { count, address, home: await rig.syncedHome(address) };
    });
    results.push(await measure(synced));
  }
  return results;
}

export function growth({ messages }: Rig, work: string, [small, large]: Time[]): Finding {
  const at = (count: number, { ms, cpuMs }: Time) =>
    `${seconds(ms)} (CPU ${seconds(cpuMs)}) at ${counted(count)}`;
  return {
    work,
    figure: `${at(messages, small)}; ${at(10 * messages, large)}; ${times(large.ms / small.ms)}`,
    target: `${MOST_GROWTH} times`,
    met: large.ms <= MOST_GROWTH * small.ms,
  };
}
