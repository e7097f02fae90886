import { expect, test } from 'vitest';
import { sampleMailboxes } from '../../../main/engine/sample/sample-mail.ts';
import { parseMail } from '../../../main/mail/parse-mail.ts';

const NOW = Date.UTC(2026, 4, 4);

test('the sample mail repeats exactly, reads cleanly and names only reserved domains', async () => {
  const mailboxes = sampleMailboxes(NOW);
  expect(mailboxes).toEqual(sampleMailboxes(NOW));
  const messages = mailboxes.flatMap((mailbox) => mailbox.messages);
  const mails = await Promise.all(messages.map(({ source }) => parseMail(source)));
  expect(new Set(mails.map(({ summary }) => summary.messageId)).size).toBe(messages.length);
  expect(Math.max(...messages.map(({ receivedAt }) => receivedAt))).toBeLessThanOrEqual(NOW);
  for (const { summary, digest } of mails) {
    expect(summary.fromAddress).toMatch(/\.example$/);
    expect(summary.subject + summary.fromName + digest.text).toMatch(/^[^{}|]+$/);
    for (const link of digest.links) expect(new URL(link).hostname).toMatch(/\.example$/);
  }

  const from = (name) => mails.map(({ summary }) => summary).filter(({ fromName }) => fromName === name);
  expect(new Set(from('Parcel Desk').map(({ likeness }) => likeness)).size).toBe(1);
  expect(new Set(from('Harbour Bank').map(({ claims }) => claims[0].result))).toEqual(
    new Set(['pass', 'fail', 'none']),
  );
  expect(from('Trail Notes')[0]).toMatchObject({
    unsubscribeUrl: expect.any(String),
    claims: [{ signsUnsubscribe: true }],
  });
});
