import * as z from 'zod';

export const FORMAT = 'mailsift-export';
export const FORMAT_VERSION = 1;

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
});
const claims = z.array(z.object({ server: text, result: authentication, signsUnsubscribe: z.boolean() }));
const jsonOf = (schema: z.ZodType) => text.refine((json) => schema.safeParse(JSON.parse(json)).success);

export const header = z.object({ format: z.literal(FORMAT), version: z.number() });

/** One line of an export, after its header. */
export const record = z.discriminatedUnion('type', [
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
    type: z.literal('sender'),
    task: text,
    pattern: text,
    kind: z.enum(['allow', 'block', 'distrust', 'removed', 'own']),
    origin: z.enum(['manual', 'correction', 'sent']),
    since: time,
  }),
  z.object({ type: z.literal('task'), task: text, ownServers: strings, sentMessageIds: strings }),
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
      })
      .nullable(),
  }),
  z.object({ type: z.literal('model'), base64: text }),
  z.object({ type: z.literal('end') }),
]);

export type ExportRecord = z.infer<typeof record>;
