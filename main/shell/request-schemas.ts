import * as z from 'zod';
import { MOST_ROWS, type ArgumentsOf, type RequestName } from '../../shared/channels.ts';
import { FILED_KINDS, KINDS, PILES } from '../../shared/kinds.ts';
import { Problem } from '../../shared/problem.ts';
import { CHOICES } from '../../shared/subscriptions.ts';

const nothing = z.undefined();
const id = z.int().nonnegative();
const ids = z.array(id).max(5_000_000);
const text = z.string().max(4096);
const label = z.enum(['spam', 'good']);
const oauthProvider = z.enum(['google', 'microsoft']);
const byId = z.strictObject({ id });
const account = z.strictObject({ accountId: id });
const scope = z.strictObject({ accountId: id.nullable() });
const page = { offset: z.int().nonnegative(), limit: z.int().min(1).max(MOST_ROWS) };
const listQuery = scope.extend({
  view: z.enum(['unsure', 'spam', 'rescue', 'inbox', 'category', 'found-spam', 'found-good']),
  category: text.optional(),
  kind: z.enum(KINDS).optional(),
  search: text.optional(),
});
const server = z.strictObject({
  host: text.min(1),
  port: z.int().min(1).max(65535),
  security: z.enum(['tls', 'starttls']),
  user: text,
  fingerprint: text.optional(),
});
// No password command: the page must have no way to run a program.
const login = z.discriminatedUnion('kind', [
  z.strictObject({ kind: z.literal('password') }),
  z.strictObject({ kind: z.literal('oauth'), provider: oauthProvider }),
]);
const sender = account.extend({ sender: text });
const senders = z.array(sender).min(1).max(100_000);
const oldMail = scope.extend({ kind: z.enum(FILED_KINDS).optional(), category: text.optional() });

const schemas: { [Name in RequestName]: z.ZodType<ArgumentsOf<Name>[0]> } = {
  overview: nothing,
  updateSettings: z
    .strictObject({
      caution: z.enum(['careful', 'normal', 'eager']),
      sharing: z.boolean(),
      language: z.enum(['system', 'en', 'zh']),
      theme: z.enum(['system', 'light', 'dark']),
      startAtLogin: z.boolean(),
      oauthClients: z.partialRecord(
        oauthProvider,
        z.strictObject({ id: text.min(1), secret: text.optional() }),
      ),
    })
    .partial(),

  discover: z.strictObject({ address: text }),
  addAccount: z.strictObject({
    address: text,
    server,
    login,
    password: text.optional(),
    moving: z.boolean(),
  }),
  removeAccount: account,
  updateAccount: account.extend({
    moving: z.boolean().optional(),
    autoRescue: z.boolean().optional(),
    unsureFolder: z.boolean().optional(),
    summarySeen: z.boolean().optional(),
  }),
  signIn: account.extend({
    address: text.optional(),
    server: server.optional(),
    login: login.optional(),
    password: text.optional(),
  }),
  cancelLogin: nothing,
  retry: scope,
  floodCompanions: account,
  answerFlood: account.extend({ aside: z.boolean() }),
  releaseHeldBack: account.extend({ move: z.boolean() }),
  folders: account,
  assignFolder: account.extend({ role: z.enum(['junk', 'trash', 'sent', 'archive']), path: text.nullable() }),
  setCategory: account.extend({ path: text, mode: z.enum(['suggest', 'file']).nullable() }),

  list: listQuery.extend({ ...page, open: ids.optional(), ticked: ids.optional() }),
  locate: listQuery.extend({ id }),
  reached: z.strictObject({ actionId: id }),
  listIds: listQuery,
  rows: z.strictObject({ ids: ids.max(MOST_ROWS) }),
  message: byId,
  body: byId,
  markSpamReviewed: scope,

  mark: z.strictObject({ ids: ids.min(1), label, shown: ids.optional() }),
  acceptFound: z.strictObject({ view: z.enum(['found-spam', 'found-good']), ids }),
  file: z.strictObject({ ids: ids.min(1) }),
  undo: z.strictObject({ actionId: id.optional(), entryId: id.optional() }),
  activity: scope.extend(page),
  unsubscribe: byId,

  correctKind: z.strictObject({ ids: ids.min(1), kind: z.enum(KINDS), forSender: z.boolean() }),
  filings: scope,
  setFiling: account.extend({ pile: z.enum(PILES), on: z.boolean(), path: text.optional() }),
  countOld: oldMail,
  fileOld: oldMail,
  subscriptions: scope.extend({ limit: z.int().nonnegative() }),
  senderOf: byId,
  choose: z.strictObject({ senders, choice: z.enum(CHOICES), newFolder: text.min(1).optional() }),
  leave: z.strictObject({ senders }),
  takeWayOut: sender,
  stopInsteadOf: z.strictObject({ actionId: id }),

  lessons: scope,
  lessonMessages: byId.extend(page),
  answerLesson: byId.extend({ learn: z.boolean() }),

  senders: nothing,
  addSender: scope.extend({ pattern: text, kind: z.enum(['allow', 'block', 'own']) }),
  removeSender: byId,
  insights: scope,
  cautionPreview: nothing,

  handOver: z.strictObject({ state: z.map(text, z.unknown()) }),
  takeOver: nothing,
  openSample: nothing,
  closeSample: nothing,
  floodSample: nothing,
  openLink: z.strictObject({ url: z.url({ protocol: /^https?$/ }).max(32_768) }),
  openWayOut: sender,
  showDataFolder: nothing,
  surveyFiles: scope.extend({ label: label.nullable(), pick: z.enum(['files', 'folder']) }),
  learnFromFiles: nothing,
  exportData: nothing,
  importData: nothing,
};

function isRequestName(name: unknown): name is RequestName {
  return typeof name === 'string' && Object.hasOwn(schemas, name);
}

/** Nothing from the page is trusted, since the page shows hostile mail. */
export function checkRequest(name: unknown, request: unknown): { name: RequestName; request: unknown } {
  if (!isRequestName(name)) throw new Problem('bad-input/unknown-request');
  const result = schemas[name].safeParse(request);
  if (!result.success) throw new Problem('bad-input/request', { detail: z.prettifyError(result.error) });
  return { name, request: result.data };
}
