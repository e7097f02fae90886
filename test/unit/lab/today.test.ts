import { describe, expect, it } from 'vitest';
import { todaysMail } from '../../../main/lab/today/today.ts';
import { parseMail } from '../../../main/mail/parse-mail.ts';

const tuning = todaysMail({ seed: 1, heldOut: false });

async function parsed(mail, genre) {
  const chosen = mail.filter((message) => message.genre === genre);
  return Promise.all(chosen.map(({ source }) => parseMail(source)));
}

describe("today's mail", () => {
  it('repeats for a seed, and differs between seeds', () => {
    const textOf = (mail) => mail.map(({ source }) => source.toString()).join();
    expect(textOf(todaysMail({ seed: 1, heldOut: false })) === textOf(tuning)).toBe(true);
    expect(textOf(todaysMail({ seed: 2, heldOut: false })) === textOf(tuning)).toBe(false);
  });

  it('is readable, with a sender and no blank left unfilled', async () => {
    for (const { source } of tuning) {
      const { summary, digest } = await parseMail(source);
      expect(summary).toMatchObject({ unreadable: false, fromAddress: expect.stringContaining('@') });
      expect(digest.subject + digest.text).not.toMatch(/[{|}]|undefined/);
    }
  });

  it('keeps the held-out letters out of the other part, and sends each one-off once', async () => {
    const parts = [tuning, todaysMail({ seed: 1, heldOut: true })];
    const oneOffs = (await Promise.all(parts.map((part) => parsed(part, 'good mail like spam')))).flat();
    expect(oneOffs.length).toBeGreaterThan(30);
    expect(new Set(oneOffs.map(({ summary }) => summary.subject)).size).toBe(oneOffs.length);
  });
});
