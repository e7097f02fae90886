import * as z from 'zod';
import { FILING_RECORDS } from './filing-records.ts';

export const FORMAT = 'mailsift-export';
export const FORMAT_VERSION = 2;

const text = z.string();
const time = z.number().int();
const strings = z.array(text);
const authentication = z.enum(['pass', 'fail', 'none']);

const digest = z.object({
  subject: text,
  fromName: text,
  fromAddress: text,
  headers: z.array(z.tuple([text, text])),
  text,
  hiddenText: text,
  links: strings,
  structure: strings,
  attachments: z.array(z.object({ name: text, type: text })),
  version: z.number().optional(),
  disguisedLinks: z.array(z.object({ shown: text, target: text })).optional(),
});
const claims = z.array(z.object({ server: text, result: authentication, signsUnsubscribe: z.boolean() }));
const jsonOf = (schema: z.ZodType) => text.refine((json) => schema.safeParse(JSON.parse(json)).success);

export const header = z.object({ format: z.literal(FORMAT), version: z.number() });

/** One line of an export, after its header. */
const record = z.discriminatedUnion('type', [
  z.object({
    type: z.literal('settings'),
    settings: z.object({
      caution: z.enum(['careful', 'normal', 'eager']),
      sharing: z.boolean(),
      language: z.enum(['system', 'en', 'zh']),
      theme: z.enum(['system', 'light', 'dark']),
    }),
  }),
  z.object({
    type: z.literal('folder'),
    task: text,
    path: text,
    assignedRole: z
      .enum(['inbox', 'junk', 'trash', 'sent', 'drafts', 'archive', 'held', 'unsure'])
      .nullable(),
    category: z.enum(['suggest', 'file']).nullable(),
  }),
  z.object({
    type: z.literal('rule'),
    task: text,
    pattern: text,
    rule: z.enum(['allow', 'block', 'own']).nullable(),
    ruledAt: time,
    clearedAt: time,
    disowned: z.literal([0, 1]),
  }),
  z.object({
    type: z.literal('sent'),
    task: text,
    messageId: text,
    author: text,
    recipient: text,
    sentAt: time,
    mayBeReceived: z.boolean(),
    answers: text.nullable(),
    answersSpam: z.boolean(),
  }),
  z.object({ type: z.literal('servers'), task: text, ownServers: strings }),
  /** A message that Mailsift put in Junk, which is therefore no example where it is found there. */
  z.object({ type: z.literal('junked'), task: text, fingerprint: text }),
  z.object({
    type: z.literal('example'),
    task: text,
    fingerprint: text,
    label: z.enum(['spam', 'good']),
    source: z.enum(['folder', 'correction', 'client', 'import', 'kept']),
    authentication,
    receivedAt: time,
    content: z
      .object({
        unreadable: z.literal([0, 1]),
        fromAddress: text,
        refs: text,
        claims: jsonOf(claims),
        fromName: text,
        subject: text,
        snippet: text,
        unsubscribeUrl: text.nullable(),
        digest: jsonOf(digest),
        messageId: text.default(''),
      })
      .nullable(),
    origin: z
      .object({
        at: time,
        lessonAt: time,
        sender: text,
        verdict: z.enum(['spam', 'unsure', 'good']).nullable(),
      })
      .optional(),
  }),
  z.object({ type: z.literal('unsure-folder'), task: text }),
  ...FILING_RECORDS,
  z.object({ type: z.literal('model'), base64: text }),
  z.object({ type: z.literal('end') }),
]);

export type ExportRecord = z.infer<typeof record>;

/** The records of format 1 that later formats lack. */
const formerRecord = z.discriminatedUnion('type', [
  z.object({
    type: z.literal('sender'),
    task: text,
    pattern: text,
    kind: z.enum(['allow', 'block', 'distrust', 'removed', 'own']),
    origin: z.enum(['manual', 'correction', 'sent']),
    since: time,
  }),
  z.object({ type: z.literal('task'), task: text, ownServers: strings, sentMessageIds: strings }),
]);

/** Own addresses were guesses, and are found again in Sent. Trust by corrections follows from the examples. */
function upgraded(former: z.infer<typeof formerRecord>): ExportRecord[] {
  const { task } = former;
  const sent = {
    type: 'sent',
    task,
    messageId: '',
    author: '',
    recipient: '',
    sentAt: 0,
    mayBeReceived: false,
    answers: null,
    answersSpam: false,
  } as const;
  if (former.type === 'task') {
    return [
      { type: 'servers', task, ownServers: former.ownServers },
      ...former.sentMessageIds.map((messageId) => ({ ...sent, messageId })),
    ];
  }
  const { pattern, kind, origin, since } = former;
  const choice = { type: 'rule', task, pattern, rule: null, ruledAt: 0, clearedAt: 0, disowned: 0 } as const;
  if (kind === 'removed') return [{ ...choice, clearedAt: since }];
  if (kind !== 'allow' && kind !== 'block') return [];
  if (origin === 'manual') return [{ ...choice, rule: kind, ruledAt: since }];
  return origin === 'sent' ? [{ ...sent, recipient: pattern, sentAt: since }] : [];
}

/** The records that one line of an export stands for. */
export function recordsIn(line: unknown, version: number): ExportRecord[] {
  const former = version === 1 ? formerRecord.safeParse(line).data : undefined;
  return former ? upgraded(former) : [record.parse(line)];
}
