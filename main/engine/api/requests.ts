import type { EngineRequests } from '../../../shared/channels.ts';
import type { Credentials } from '../../accounts/credentials.ts';
import { accountRequests } from './actions/account-requests.ts';
import { acceptFound, fileMessages } from './actions/bulk.ts';
import { markMessages } from './actions/corrections.ts';
import { answerLesson, lessonMessages, listLessons } from './actions/lessons.ts';
import { connectingRequests } from './actions/connecting.ts';
import { type FilingRequests, filingRequests } from './filing-requests.ts';
import { answering } from './handlers.ts';
import { addSender, listSenders, removeSender } from './actions/sender-rules.ts';
import { undo } from './actions/undo.ts';
import type { Context } from '../context.ts';
import { modelStatusReader } from '../learner/model-status.ts';
import { answerFlood, floodCompanions } from '../mailbox/floods.ts';
import { releaseHeldBack } from '../mailbox/sorting.ts';
import { BodyReader, storedBody } from './review/body-reader.ts';
import { detailReader } from './review/detail.ts';
import { cautionPreview, insights } from './review/insights.ts';
import { Lists, messageRows } from './review/lists.ts';
import { overview } from './review/overview.ts';
import { type SearchIndexer, searchPage } from './review/search-indexer.ts';
import { type PostUnsubscribe, unsubscribe } from './review/unsubscribe.ts';
import type { Supervisor } from '../mailbox/supervisor.ts';
import { clock } from '../time.ts';

interface Parts {
  context: Context;
  supervisor: Supervisor;
  indexer: SearchIndexer;
  readers: Map<number, BodyReader>;
  credentials: Credentials | null;
  postUnsubscribe?: PostUnsubscribe;
}

type Questions = Pick<
  EngineRequests,
  | 'overview'
  | 'discover'
  | 'folders'
  | 'floodCompanions'
  | 'list'
  | 'locate'
  | 'listIds'
  | 'rows'
  | 'message'
  | 'body'
  | 'activity'
  | 'reached'
  | 'senders'
  | 'lessons'
  | 'lessonMessages'
  | 'insights'
  | 'cautionPreview'
  | 'unsubscribe'
>;
type Changes = Omit<EngineRequests, keyof Questions | keyof FilingRequests>;

export function engineRequests({
  context,
  supervisor,
  indexer,
  readers,
  credentials,
  postUnsubscribe,
}: Parts): EngineRequests {
  const { store } = context;
  const lists = new Lists(store);
  const detailOf = detailReader(context);
  const modelStatuses = modelStatusReader(context);
  const { discover, folders, ...accountChanges } = accountRequests(context, supervisor, credentials);
  const searchable = async <Query extends { search?: string }>(query: Query) => {
    if (query.search) await indexer.catchUp();
    return query;
  };

  const questions = answering<Questions>({
    discover,
    folders,
    floodCompanions: ({ accountId }) => floodCompanions(store, accountId),
    overview: async () => overview(context, supervisor, await modelStatuses()),
    list: (query) => (query.search ? searchPage(query, lists, indexer, context.changed) : lists.page(query)),
    locate: async (query) => lists.locate(await searchable(query)),
    listIds: async (query) => lists.ids(await searchable(query)),
    rows: ({ ids }) =>
      messageRows(
        store,
        ids.map((id) => [id]),
      ),
    message: ({ id }) => detailOf(id),
    body({ id }) {
      const message = store.messages.get(id);
      // Reading must not repeat a login that the server has refused.
      if (supervisor.stateOf(message.accountId).activity === 'stopped') return storedBody(context, message);
      const reader = readers.get(message.accountId) ?? new BodyReader(context);
      readers.set(message.accountId, reader);
      return reader.read(id);
    },
    activity(request) {
      const entries = store.activity.page(request);
      const undoable = store.activity.undoableCounts(entries.map(({ actionId }) => actionId));
      return { total: store.activity.count(request.accountId), entries, undoable };
    },
    reached: ({ actionId }) => store.activity.reached(actionId),
    senders: () => listSenders(store),
    lessons: ({ accountId }) => listLessons(store, accountId),
    lessonMessages: (request) => lessonMessages(store, request),
    insights: ({ accountId }) => insights(store, accountId),
    cautionPreview: () => cautionPreview(context),
    unsubscribe: ({ id }) => unsubscribe(store, id, postUnsubscribe),
  });

  function afterChange(): void {
    context.changed();
    supervisor.refresh();
  }

  const changes = answering<Changes>(
    {
      ...accountChanges,
      ...connectingRequests(context, supervisor, credentials),
      updateSettings(change) {
        const before = store.settings.get();
        store.durably(() => {
          store.settings.update(change);
          const { caution, sharing } = store.settings.get();
          if (caution !== before.caution || sharing !== before.sharing) store.verdicts.markAllStale();
        });
      },
      updateAccount({ accountId, moving, autoRescue, unsureFolder, summarySeen }) {
        store.durably(() => {
          const { id, address } = store.accounts.get(accountId);
          store.accounts.update(id, { moving, autoRescue, summarySeen });
          if (unsureFolder !== undefined) store.away.setUnsureFolder(address, unsureFolder);
        });
      },
      answerFlood: ({ accountId, aside }) => answerFlood(store, accountId, aside),
      retry: ({ accountId }) => supervisor.retry(accountId),
      releaseHeldBack: ({ accountId, move }) => releaseHeldBack(store, accountId, move),
      markSpamReviewed({ accountId }) {
        for (const { id } of store.accounts.all())
          if ((accountId ?? id) === id) store.accounts.update(id, { spamReviewedAt: clock.now() });
      },
      mark: ({ ids, label, shown }) => markMessages(store, ids, label, shown),
      acceptFound: (request) => acceptFound(store, request),
      file: ({ ids }) => fileMessages(store, ids),
      undo: (request) => undo(context, request, () => supervisor.carryOut()),
      answerLesson: ({ id, learn }) => answerLesson(context, id, learn),
      addSender: (rule) => addSender(store, rule),
      removeSender: ({ id }) => removeSender(store, id),
    },
    afterChange,
  );
  const means = { post: postUnsubscribe, bodyOf: (id: number) => questions.body({ id }) };
  return { ...questions, ...changes, ...filingRequests(store, means, afterChange) };
}
