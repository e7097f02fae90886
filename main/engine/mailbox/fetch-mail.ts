import { providerOfHost } from '../../accounts/providers.ts';
import { isFollowed } from '../../store/folders.ts';
import { type Pass, warmUp } from '../context.ts';
import { releaseShrunken } from '../learner/observe.ts';
import { junkedByClientTest, movedInTest } from '../policy/moved-in.ts';
import { clock, SECOND } from '../time.ts';
import { settleDepartures } from './departures.ts';
import { download, type Downloaded, today } from './download.ts';
import { observeKeptMail } from './keeping.ts';
import { checkFiledMail } from './filed-mail.ts';
import { openFolder } from './folders.ts';
import { DESCRIBED, examplesWantedFrom, intakeFor } from './intake.ts';
import { underKnownFingerprints } from './same-message.ts';
import { deepestIn } from './read-further.ts';
import { skimFolders } from './skim.ts';
import { type Scan, scanFolder } from './scan.ts';
import { surveyFolders } from './survey.ts';
import { fetchAgain } from './unfetched.ts';
import { checkOtherFolders, traceGoodMail } from './whereabouts.ts';

/** The first look at a folder takes only this much, so that there is soon something to review. */
const OPENING_CHUNK = 100;
/** Some of the mail read for examples will be unreadable, or a repeat. */
const SPARE_EXAMPLES = 100;
/** Old mail is read in slices this long, between which new mail and moves get their turn. */
const SLICE_MS = 5 * SECOND;
/** Old mail may use this share of a provider's daily download limit, which other clients draw on too. */
const DAILY_SHARE = 0.5;

export interface FetchOptions {
  /** Also look at the folders that are not followed, even if nothing calls for it. */
  survey: boolean;
  /** It goes on from a pass that left old mail unread, and has just looked at them. */
  continues: boolean;
  /** Mail is shown as it comes. */
  isWatched: boolean;
  backlog: boolean;
  interrupted: () => boolean;
  onProgress: (progress: { done: number; total: number }) => void;
}

export interface Fetched {
  /** Old mail remains to be read. */
  more: boolean;
  downloaded: number;
  /** Some of that will become examples. */
  examplesToCome: boolean;
  surveyed: boolean;
  inboxUidNext: number;
}

function overDailyLimit({ store, account }: Pass): boolean {
  const limit = providerOfHost(account.server.host)?.dailyBytes;
  if (limit === undefined) return false;
  const { downloadDay, downloadedBytes } = store.accounts.get(account.id);
  return downloadDay === today() && downloadedBytes > limit * DAILY_SHARE;
}

/** Brings the stored picture of an account up to date. It writes nothing to the server. */
export async function fetchMail(pass: Pass, options: FetchOptions): Promise<Fetched> {
  const { store, account } = pass;
  const startedAt = clock.now();
  // The Inbox comes first, so that mail moved there has already left wherever is looked at next.
  const followed = store.folders.of(account.id).filter((folder) => folder.onServer && isFollowed(folder));
  const scans: Scan[] = [];
  for (const { id } of followed.sort((a, b) => Number(b.role === 'inbox') - Number(a.role === 'inbox'))) {
    const scan = await scanFolder(pass, id);
    scans.push(scan);
    // Workers that have ended start again while the mail is on its way.
    if (scan.arrivals.length > 0) warmUp(pass);
  }
  const [inbox, junk] = [scans[0], scans.find(({ folder }) => folder.role === 'junk')];
  const departures = store.messages.missing(account.id).length;
  const hasNews = inbox.arrivals.length > 0 || departures > 0;
  const survey = hasNews || (options.survey && !options.continues) ? await surveyFolders(pass) : null;

  const total = scans.reduce((sum, { state }) => sum + state.count, 0);
  const waiting = scans.reduce((sum, { arrivals, backlog }) => sum + arrivals.length + backlog.length, 0);
  const worthShowing = !account.firstSyncDone || waiting > OPENING_CHUNK;
  let downloaded = 0;
  async function read(
    { folder }: Scan,
    uids: number[],
    looksMovedIn: (mail: Downloaded) => boolean,
    shouldStop?: () => boolean,
  ) {
    if (uids.length === 0 || (await openFolder(pass, folder.id, 'read')).renumbered) return 0;
    const intake = intakeFor(pass, folder, looksMovedIn);
    const recognise = underKnownFingerprints(pass);
    const keep = (batch: Downloaded[]) => {
      const taught = intake(batch.map(recognise));
      downloaded += batch.length;
      if (worthShowing) options.onProgress({ done: total - waiting + downloaded, total });
      // A failure here recurs, and is reported, when the examples are learnt.
      if (taught > 0) pass.model.stage().catch(() => {});
    };
    return download(pass, uids, { keep, shouldStop, extras: DESCRIBED, deepest: deepestIn(pass, folder) });
  }

  const last = { at: account.lastSyncAt, newestDate: store.messages.newestIn(inbox.folder.id), departures };
  const movedInTests = new Map<Scan, (mail: Downloaded) => boolean>();
  if (survey) movedInTests.set(inbox, movedInTest(inbox, junk, survey, last));
  if (junk) movedInTests.set(junk, junkedByClientTest(inbox));
  const unread = new Map<Scan, number>();
  for (const scan of scans) {
    const looksMovedIn = movedInTests.get(scan) ?? (() => false);
    unread.set(
      scan,
      scan.arrivals.length + scan.backlog.length - (await read(scan, scan.arrivals, looksMovedIn)),
    );
  }
  survey?.commit();

  const hasExamples = (scan: Scan) => unread.get(scan) !== 0 && examplesWantedFrom(pass, scan.folder) > 0;
  // Every folder's examples come first, so that the model is trained while the rest is being read.
  const examplesFirst = scans.some(hasExamples);
  function shareOf({ backlog, folder }: Scan): number {
    if (options.isWatched && account.lastSyncAt === 0 && backlog.length > 2 * OPENING_CHUNK)
      return OPENING_CHUNK;
    return examplesFirst ? examplesWantedFrom(pass, folder) + SPARE_EXAMPLES : Infinity;
  }

  for (const scan of options.backlog ? scans : []) {
    if (overDailyLimit(pass)) break;
    const newestFirst = scan.backlog.slice(-shareOf(scan)).reverse();
    const deadline = clock.now() + SLICE_MS;
    const shouldStop = () => clock.now() > deadline || options.interrupted() || overDailyLimit(pass);
    unread.set(scan, (unread.get(scan) ?? 0) - (await read(scan, newestFirst, () => false, shouldStop)));
  }

  const sameNumbers = ({ folder }: Scan) => store.folders.get(folder.id).uidValidity === folder.uidValidity;
  const complete = scans.filter((scan) => unread.get(scan) === 0 && sameNumbers(scan));
  // The survey may have found a new Junk folder, which has yet to be scanned.
  const junkNow = store.folders.withRole(account.id, 'junk');
  const sameJunk = !junkNow?.onServer || junkNow.id === junk?.folder.id;
  const more = !sameJunk || (complete.length < scans.length && !overDailyLimit(pass));
  if (!more) {
    if (options.survey) await checkOtherFolders(pass);
    await settleDepartures(pass);
    if (options.survey) await traceGoodMail(pass);
    if (options.survey) await checkFiledMail(pass);
    if (options.survey || store.messages.pending(account.id).length > 0) await fetchAgain(pass);
    if (options.survey || hasNews) await skimFolders(pass, options.survey);
  }
  store.transaction(() => {
    for (const { folder, state } of complete) store.folders.update(folder.id, { storedBelow: state.uidNext });
    observeKeptMail(store, account.id, clock.now());
    if (!more) releaseShrunken(store, account.address);
    store.accounts.update(account.id, { lastSyncAt: startedAt, firstSyncDone: more ? undefined : true });
  });
  return {
    more,
    downloaded,
    examplesToCome: scans.some(hasExamples),
    surveyed: options.survey && !more,
    inboxUidNext: inbox.state.uidNext,
  };
}
