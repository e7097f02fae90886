import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { waysOutOf } from '../../../main/mail/ways-out.ts';
import { digestOf } from '../../support/learning-mail.ts';

const waysIn = (header) => waysOutOf(digestOf({ headers: [['list-unsubscribe', header]] }));

test.each([
  [
    '<mailto:a+1@b.example>, <https://b.example/ out>',
    ['https://b.example/out', 'mailto:a+1@b.example?subject=unsubscribe&body=unsubscribe'],
  ],
  [
    '<mailto:a@b.example?Subject=x+y%0ABcc:c&attach=notes.txt>',
    ['mailto:a@b.example?subject=x%2By%20Bcc%3Ac&body=unsubscribe'],
  ],
  ['<mailto:a@b.example,c@d.example>, <file:///notes.txt>, <https://me:pw@b.example/>', []],
  ['<https://b.example/cut-off-at-the-limit', []],
])('%s', (header, ways) => {
  expect(waysIn(header).map(String)).toEqual(ways);
});

test('a prepared message has one recipient, a subject and a text, whatever the header holds', async () => {
  const piece = fc.oneof(
    fc.constantFrom('?', '&', '=', '%26', '%3F', '%', '#', ',', 'cc', 'subject', 'c@d.example'),
    fc.string({ maxLength: 2 }),
  );
  const property = fc.property(fc.array(piece), (pieces) => {
    for (const url of waysIn(`<mailto:a@b.example${pieces.join('')}>`)) {
      expect([url.pathname.split('@').length, [...url.searchParams.keys()]]).toEqual([
        2,
        ['subject', 'body'],
      ]);
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 500 });
});
