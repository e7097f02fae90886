import { randomUUID } from 'node:crypto';
import { sampleMailboxes } from '../../main/engine/sample/sample-mail.ts';

export function letter({
  from = 'Sam Field <sam@field.example>',
  subject,
  text = 'Nothing much to say.',
  html = '',
  headers = [],
}) {
  return [
    ...headers,
    `From: ${from}`,
    'To: robin@example.com',
    `Subject: ${subject}`,
    `Message-ID: <${randomUUID()}@test.example>`,
    'MIME-Version: 1.0',
    `Content-Type: text/${html ? 'html' : 'plain'}; charset=utf-8`,
    '',
    html || text,
    '',
  ].join('\r\n');
}

/** The header that the sample mail's own server puts on top. */
export const authenticated = (domain, result) =>
  `Authentication-Results: mx.example.net; dkim=${result} header.d=${domain}; spf=${result} smtp.mailfrom=${domain}; dmarc=${result} header.from=${domain}`;

/** Puts the sample mailboxes' old mail on a real server. Gives each address with its mail yet to arrive. */
export async function fillWithSamples(server) {
  return Promise.all(
    sampleMailboxes(Date.now(), { withMailings: false }).map(async ({ address, messages }) => {
      const mailbox = server.mailbox(address);
      await mailbox.create('Receipts');
      const client = await mailbox.connection();
      for (const { folder, source, receivedAt, seen } of messages.filter(
        ({ arrivesLater }) => !arrivesLater,
      )) {
        await client.append(folder, source, seen ? ['\\Seen'] : [], new Date(receivedAt));
      }
      return { address, mailbox, later: messages.filter(({ arrivesLater }) => arrivesLater) };
    }),
  );
}
