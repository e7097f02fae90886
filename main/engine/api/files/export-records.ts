import type { LessonCause } from '../../../../shared/lessons.ts';
import type { LabelSource } from '../../../../shared/mail.ts';
import type { ImportResult } from '../../../../shared/review.ts';
import type { StoredExample } from '../../../store/examples.ts';
import type { Digest } from '../../../../shared/mail.ts';
import { outwardSigns } from '../../../mail/impostors/outward-signs.ts';
import type { Store } from '../../../store/store.ts';
import { deriveAllSenders } from '../../learner/meanings.ts';
import { observe, type Sighting } from '../../learner/observe.ts';
import { replaces } from '../../policy/labels.ts';
import { clock } from '../../time.ts';
import type { ExportRecord } from './export-format.ts';
import { filingRecordsOf, mergeFilingRecord } from './filing-records.ts';

const PAGE = 500;

type Example = Extract<ExportRecord, { type: 'example' }>;

const CAUSES = {
  folder: 'found',
  kept: 'kept',
  client: 'moved',
  correction: 'marked',
  import: 'imported',
} as const satisfies Record<LabelSource, LessonCause>;

function signsIn(digest: string) {
  const { list, disguisedLinks } = outwardSigns(JSON.parse(digest) as Digest);
  return { list, disguisedLinks: JSON.stringify(disguisedLinks) };
}

function exampleRecord(store: Store, example: StoredExample): Example | null {
  const { task, fingerprint, authentication, receivedAt, contentId, observationId } = example;
  // A mark on an unreadable message is no example, and must travel all the same.
  const [label, source] = example.label ? [example.label, example.source] : [example.ruling, example.ruledBy];
  if (!label || !source) return null;
  const seen = store.observations.find(observationId ?? 0);
  const content = contentId === null ? null : store.contents.get(contentId);
  const { sender = '', verdict = null, at } = seen ?? {};
  const lesson = seen?.lessonId ? store.lessons.get(seen.lessonId) : undefined;
  const origin = { sender, verdict, at: at ?? example.changedAt, lessonAt: lesson?.at ?? example.changedAt };
  return { type: 'example', task, fingerprint, label, source, authentication, receivedAt, content, origin };
}

/** All that the person has chosen and Mailsift has learnt, as records. */
export function* recordsOf(store: Store): Generator<ExportRecord> {
  const { caution, sharing, language, theme } = store.settings.get();
  yield { type: 'settings', settings: { caution, sharing, language, theme } };
  yield* filingRecordsOf(store);
  for (const task of store.away.tasks()) yield { type: 'unsure-folder', task };
  for (const choice of store.folders.choices()) yield { type: 'folder', ...choice };
  for (const { id: _id, earned: _earned, ...choice } of store.senders.all())
    if (choice.rule || choice.clearedAt || choice.disowned) yield { type: 'rule', ...choice };
  for (const {
    folderId: _folder,
    inSent: _in,
    answeredLabel: _label,
    answeredSource: _source,
    ...sent
  } of store.sent.inSent())
    yield {
      type: 'sent',
      ...sent,
      mayBeReceived: Boolean(sent.mayBeReceived),
      answersSpam: Boolean(sent.answersSpam),
    };
  for (const task of store.examples.tasks())
    yield { type: 'servers', task, ownServers: store.accounts.ownServers(task) };
  for (const junked of store.observations.junkedUnasked()) yield { type: 'junked', ...junked };
  for (
    let page = store.examples.after(0, PAGE);
    page.length > 0;
    page = store.examples.after(page[page.length - 1].revision, PAGE)
  ) {
    yield* page.flatMap((example) => exampleRecord(store, example) ?? []);
  }
}

/** Gives the number of examples that are new here. Each cause and day keeps a lesson of its own. */
function mergeExamples(store: Store, records: Example[]): number {
  const news = records.filter(({ task, fingerprint, label, source }) => {
    const known = store.examples.find(task, fingerprint);
    // A correction made on this computer is newer than anything carried here.
    return known?.ruledBy !== 'correction' && replaces(known, label, source);
  });
  const lessons = new Map<string, number>();
  function sightingOf({
    task,
    fingerprint,
    label,
    source,
    authentication,
    receivedAt,
    content,
    origin,
  }: Example): Sighting {
    const { lessonAt = clock.now(), ...seen } = origin ?? {
      at: receivedAt,
      sender: source === 'correction' ? (content?.fromAddress ?? '') : '',
    };
    const key = `${task} ${source} ${origin?.lessonAt}`;
    const lessonId =
      lessons.get(key) ?? store.lessons.add({ task, cause: CAUSES[source], folderId: null }, lessonAt);
    lessons.set(key, lessonId);
    const contentId = content
      ? store.contents.ensure({ ...content, ...signsIn(content.digest), fingerprint })
      : (store.contents.find(fingerprint) ?? null);
    return {
      ...seen,
      kind: CAUSES[source],
      fingerprint,
      contentId,
      label,
      lessonId,
      authentication,
      receivedAt,
    };
  }
  for (const [task, own] of Map.groupBy(news, ({ task }) => task)) observe(store, task, own.map(sightingOf));
  return news.length;
}

function mergeChoice(store: Store, item: ExportRecord): void {
  const { senders, accounts } = store;
  if (
    item.type === 'kind' ||
    item.type === 'filing' ||
    item.type === 'subscription' ||
    item.type === 'leaving'
  )
    mergeFilingRecord(store, item);
  if (item.type === 'unsure-folder') store.away.setUnsureFolder(item.task, true);
  if (item.type === 'folder') store.folders.carry(item);
  if (item.type === 'sent') store.sent.add({ ...item, folderId: null });
  if (item.type === 'servers' && accounts.ownServers(item.task).length === 0)
    accounts.setOwnServers(item.task, item.ownServers);
  if (item.type !== 'rule') return;
  const { task, pattern, rule, ruledAt, clearedAt, disowned } = item;
  const known = senders.find(task, pattern);
  senders.update(task, pattern, {
    ...(rule && ruledAt > (known?.ruledAt ?? -1) && { rule, ruledAt }),
    clearedAt: Math.max(clearedAt, known?.clearedAt ?? 0),
    disowned: disowned || known?.disowned,
  });
}

/** A setting that the person has made on this computer stays. */
function mergeSettings(store: Store, records: ExportRecord[]): Omit<ImportResult, 'examples'> {
  const carried = records.find((item) => item.type === 'settings')?.settings;
  const [here, chosen] = [store.settings.get(), store.settings.chosen()];
  const differing = (['caution', 'sharing', 'language', 'theme'] as const).filter(
    (name) => carried && carried[name] !== here[name],
  );
  const settingsTaken = differing.filter((name) => !chosen.includes(name));
  for (const name of settingsTaken) store.settings.update({ [name]: carried?.[name] });
  return { settingsTaken, settingsKept: differing.filter((name) => chosen.includes(name)) };
}

/** Adds an export's records to what is stored. Call it in a transaction. */
export function mergeRecords(store: Store, records: ExportRecord[]): ImportResult {
  for (const item of records) mergeChoice(store, item);
  const examples = mergeExamples(
    store,
    records.filter((item) => item.type === 'example'),
  );
  for (const [task, junked] of Map.groupBy(
    records.filter((item) => item.type === 'junked'),
    ({ task }) => task,
  )) {
    const unknown = { contentId: null, authentication: 'none', receivedAt: 0 } as const;
    observe(
      store,
      task,
      junked.map(({ fingerprint }) => ({ ...unknown, kind: 'placed', label: 'spam', fingerprint })),
    );
  }
  deriveAllSenders(store);
  store.verdicts.markAllStale();
  return { examples, ...mergeSettings(store, records) };
}
