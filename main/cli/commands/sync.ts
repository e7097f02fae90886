import { type Command, Option } from 'commander';
import type { AccountStatus } from '../../../shared/accounts.ts';
import { oneAtATime } from '../../engine/batches.ts';
import type { Engine } from '../../engine/engine.ts';
import type { SyncMode } from '../../engine/mailbox/account-sync.ts';
import { note, plain, print, printRows, progress } from '../output.ts';
import { accountNamed, counted, fail, prepareForMuchMail, withEngine } from '../session.ts';
import { printEntries } from './listing.ts';
import { noteSmallCategories } from './small-categories.ts';

function showProgress(engine: Engine): void {
  engine.events.on('changed', () => {
    void engine.accounts().then((accounts) => {
      const parts = accounts.flatMap(({ address, progress }) =>
        progress ? [`${address} ${progress.done}/${progress.total}`] : [],
      );
      if (parts.length > 0) progress(`Reading ${parts.join(', ')}`);
    });
  });
}

/** Syncs, reports each account that failed, and gives the others. */
export async function syncAccounts(
  engine: Engine,
  accounts: AccountStatus[],
  mode: SyncMode,
): Promise<AccountStatus[]> {
  const failures = await engine.sync(
    accounts.map(({ id }) => id),
    mode,
  );
  for (const { id, address } of accounts)
    if (failures.has(id)) fail(`${address}: ${failures.get(id)?.message}`);
  return (await engine.accounts()).filter(
    ({ id }) => !failures.has(id) && accounts.some((account) => account.id === id),
  );
}

const waitingLessonNote = ({ address }: AccountStatus) =>
  `${address}: a change would overturn much of what is known, so it waits. "mailsift lessons" lists it, and "mailsift lessons learn ID" or "mailsift lessons forget ID" answers.`;

export async function noteWaitingLessons(engine: Engine): Promise<void> {
  for (const account of await engine.accounts())
    if (account.waitingLessons > 0) note(waitingLessonNote(account));
}

/** Gives a function that tells of each flood, and each wanted message in Junk, once. */
function newsTeller() {
  const told = new Set<string>();
  function tell(key: string, text: string): void {
    if (!told.has(key)) note(plain(text));
    told.add(key);
  }
  return ({ address, flood, wantedInJunk }: AccountStatus) => {
    if (flood)
      tell(
        `flood ${flood.id}`,
        `${address}: ${flood.count} sign-up confirmations have come at once, which may hide a real alert. "mailsift flood show ${address}" lists what came with them, and "mailsift flood aside ${address}" moves them away.`,
      );
    for (const { id, fromAddress } of wantedInJunk)
      tell(
        `message ${id}`,
        `${address}: good mail from ${fromAddress} has gone to Junk. "mailsift mark good ${id}" brings it back.`,
      );
  };
}

function heldBackWarning({ address, heldBack }: AccountStatus): string {
  const question = `mailsift held move ${address}" moves them, and "mailsift held keep ${address}" leaves them`;
  return `${address}: an unusual share of new mail looks like spam, so moving has stopped with ${counted(heldBack, 'message')} held back. "${question}.`;
}

/** Gives a function that gives the log's entries that have been settled since its last call, oldest first. */
async function logFollower(engine: Engine) {
  const newest = async (limit: number) =>
    (await engine.requests.activity({ accountId: null, offset: 0, limit })).entries;
  const newestId = async () => (await newest(1)).at(0)?.id ?? 0;
  const inTurn = oneAtATime();
  let seenUpTo = await newestId();
  // Moves that an earlier run left unfinished are told when they end.
  const unfinished = (await engine.accounts()).reduce((sum, { pendingMoves }) => sum + pendingMoves, 0);
  let waiting: number[] = [];
  for (let limit = unfinished, isWhole = false; waiting.length < unfinished && !isWhole; limit *= 4) {
    const entries = await newest(limit);
    waiting = entries.flatMap(({ id, state }) => (state === 'pending' ? id : [])).reverse();
    isWhole = entries.length < limit;
  }
  return () =>
    inTurn(async () => {
      const from = waiting.at(0) ?? seenUpTo + 1;
      const recent = await newest(Math.max(0, (await newestId()) - from + 1));
      const unreported = recent.filter(({ id }) => id > seenUpTo || waiting.includes(id)).reverse();
      seenUpTo = Math.max(seenUpTo, unreported.at(-1)?.id ?? 0);
      waiting = unreported.filter(({ state }) => state === 'pending').map(({ id }) => id);
      return unreported.filter(({ state }) => state !== 'pending');
    });
}

async function syncOnce(engine: Engine, accounts: AccountStatus[], dryRun: boolean): Promise<void> {
  if (accounts.some(({ firstSyncDone }) => !firstSyncDone)) prepareForMuchMail();
  const newEntries = await logFollower(engine);
  const synced = await syncAccounts(engine, accounts, dryRun ? 'look' : 'sort');
  const [entries, models] = [await newEntries(), await engine.modelStatus()];
  for (const account of synced) {
    const { id, address } = account;
    const planned = dryRun ? await engine.wouldMove(id) : [];
    printRows(planned, false, (row) => [
      'would move',
      row.id,
      address,
      `${row.serverFolder} -> ${row.to}`,
      row.fromAddress,
      row.subject,
    ]);
    const moved = entries.filter(
      (entry) => entry.account === address && entry.state === 'done' && entry.fromFolder !== entry.toFolder,
    ).length;
    const { inbox, unsure, spam, rescue } = await engine.counts(id);
    const outcome = dryRun
      ? `would move ${planned.length}`
      : account.moving || moved > 0
        ? `moved ${moved}`
        : 'review only';
    print(
      plain(
        `${address}: ${outcome}; ${inbox} in the Inbox, ${spam} spam, ${unsure} unsure, ${rescue} in Junk to check.`,
      ),
    );

    const { spamNeeded = 0, goodNeeded = 0 } = models.find(({ task }) => task === address) ?? {};
    if (spamNeeded + goodNeeded > 0) {
      note(
        `${address} is still learning and moves no spam: it needs ${spamNeeded} more spam and ${goodNeeded} more good examples. "mailsift list --verdict unsure" shows mail to mark.`,
      );
    }
    if (moved > 0 && account.leavesOriginals)
      note(
        `${address}: this server cannot remove a moved message safely, so each original remains, flagged as deleted.`,
      );
    newsTeller()(account);
    await noteSmallCategories(engine, account);
    if (account.heldBack > 0) fail(heldBackWarning(account));
  }
  await noteWaitingLessons(engine);
}

async function watch(engine: Engine): Promise<void> {
  const newEntries = await logFollower(engine);
  const troubles = new Map<number, string>();
  const tellNews = newsTeller();
  const allStopped = Promise.withResolvers<void>();
  async function report(): Promise<void> {
    printEntries(await newEntries());
    const accounts = await engine.accounts();
    for (const account of accounts) {
      const trouble = account.problem
        ? `${account.address}: ${account.problem.message}`
        : account.heldBack
          ? heldBackWarning(account)
          : account.waitingLessons
            ? waitingLessonNote(account)
            : '';
      if (trouble !== (troubles.get(account.id) ?? '')) note(trouble || `${account.address}: in step again.`);
      troubles.set(account.id, trouble);
      tellNews(account);
    }
    if (accounts.length > 0 && accounts.every(({ activity }) => activity === 'stopped')) {
      allStopped.reject(
        new Error('No account can log in. Mend that with "mailsift account login ADDRESS", and start again.'),
      );
    }
  }
  engine.events.on('changed', () => void report().catch(allStopped.reject));
  for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => allStopped.resolve());
  note('Watching for new mail. Ctrl+C stops.');
  engine.watch({ indexForSearch: false });
  await allStopped.promise;
}

export function registerSync(program: Command): void {
  program
    .command('sync')
    .description('Fetch, learn, score and finish all moves')
    .option('--dry-run', 'say what would move, and change nothing on the server')
    .addOption(
      new Option('--watch', 'keep running, and sort mail as it arrives').conflicts(['dryRun', 'account']),
    )
    .option('--account <address>', 'only this account')
    .action((options: { dryRun?: boolean; watch?: boolean; account?: string }) =>
      withEngine(async (engine) => {
        const accounts = options.account
          ? [await accountNamed(engine, options.account)]
          : await engine.accounts();
        if (accounts.length === 0)
          throw new Error('There are no accounts. Add one with "mailsift account add ADDRESS".');
        showProgress(engine);
        await (options.watch ? watch(engine) : syncOnce(engine, accounts, options.dryRun ?? false));
      }),
    );
}
