import type { Depth } from '../../../../shared/further-reading.ts';
import type { Extras } from '../../../../shared/mail.ts';
import { parseFurther, parseHeading, parseMail } from '../../../mail/parse-mail.ts';
import { serialised } from '../../../mail/unreadable.ts';
import { serve } from './serve.ts';

// Most messages are then cut from the shared pool, which is far cheaper than allocating for each.
Buffer.poolSize = 256 * 1024;

const readingTo = (depth: Depth) => async (source: Uint8Array, extras: Extras) => {
  const mail = await parseFurther(source, extras, depth);
  return mail && serialised(mail);
};

serve({
  parse: async (source, extras) => serialised(await parseMail(source, extras)),
  text: readingTo('text'),
  attachments: readingTo('attachments'),
  heading: (source) => Promise.resolve(serialised(parseHeading(source))),
  // Most workers never render, so they do not load the sanitiser.
  render: async (source) => (await import('../../../mail/render-mail.ts')).renderMail(source),
});
