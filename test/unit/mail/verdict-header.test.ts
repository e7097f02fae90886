import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { withVerdictHeader } from '../../../main/mail/verdict-header.ts';

const SEPARATOR = 'From 1790@xxx Mon May 04 10:00:00 +0000 2026\n';

test('the verdict goes above a forged one, in the message’s own line ending', () => {
  const marked = (text, value = 'spam') => withVerdictHeader(Buffer.from(text), value).toString();
  expect(marked('X-Mailsift: good\r\n\r\nx')).toBe('X-Mailsift: spam\r\nX-Mailsift: good\r\n\r\nx');
  expect(marked(`${SEPARATOR}To: a\r\n`)).toBe(`${SEPARATOR}X-Mailsift: spam\r\nTo: a\r\n`);
  expect(marked('\nBody only')).toBe('X-Mailsift: spam\n\nBody only');
  expect(marked('To: a\n', 'spam\nBcc: b')).toBe('X-Mailsift: spam Bcc: b\nTo: a\n');
});

test('adding the verdict changes no other byte', async () => {
  await fc.assert(
    fc.property(fc.constantFrom('', SEPARATOR, '\ufeff', 'From '), fc.uint8Array(), (start, rest) => {
      const source = Buffer.concat([Buffer.from(start), rest]);
      const marked = withVerdictHeader(source, 'good').toString('latin1');
      expect(marked.replace(/X-Mailsift: good\r?\n/, '')).toBe(source.toString('latin1'));
    }),
    { seed: 2 },
  );
});
