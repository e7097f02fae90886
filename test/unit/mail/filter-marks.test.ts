import { expect, test } from 'vitest';
import { parseMail } from '../../../main/mail/parse-mail.ts';

const PITCH = 'Cheap pills at https://pills.example/now';
const RELAYED = 'Received: from out.lotto.example ([203.0.113.9])\n\tby mx.example.net with ESMTPS id 1\n';
const DELIVERED = 'Received: from mx.example.net by mx.example.net with LMTP id 2\n';
const WRAPPED = 'Received: from localhost by mx.example.net\n\twith SpamAssassin (version 4.0.0);\n';
const report = (preview) => `Spam detection software, running on the system "mx.example.net",
has identified this incoming email as possible spam.  The original
message has been attached to this so you can view it or label
similar future email.  If you have any questions, see
the administrator of that system for details.

Content preview:  ${preview}

Content analysis details:   (6.1 points, 5.0 required)

 pts rule name              description
---- ---------------------- --------------------------------------------------
 3.5 BAYES_99               BODY: Bayes spam probability
                            [score: 1.0000]
-0.0 SPF_PASS               SPF: sender matches

The original message was not completely plain text, and may be unsafe to
open with some email clients; in particular, it may contain a virus,
or confirm that your address can receive spam.  If you wish to view
it, it may be safer to save it to a file and open it with an editor.
`;
const FORMS = [
  'message/rfc822; x-spam-type=original\nContent-Disposition: inline',
  'message/rfc822; x-spam-type=original\nContent-Disposition: attachment',
  'text/plain; x-spam-type=original\nContent-Disposition: inline',
];

async function read(route, outer, form) {
  const source = `${route}From: desk@lotto.example\nContent-Type: multipart/mixed; boundary=b\n\n--b\n\n${outer}
--b\nContent-Type: ${form}\n\nFrom: ann@example.com\nX-Mailer: Inner\nContent-Transfer-Encoding: base64\n\n${btoa('Lunch at noon')}\n--b--\n`;
  return (await parseMail(Buffer.from(source))).digest;
}

test.each(FORMS)('a wrapper that the sender may have made hides nothing: %s', async (form) => {
  for (const route of ['', RELAYED, RELAYED + WRAPPED, DELIVERED + RELAYED + WRAPPED]) {
    for (const outer of [PITCH, report(PITCH)]) {
      const { text, links, headers } = await read(route, outer, form);
      expect(text.startsWith(PITCH)).toBe(true);
      expect(text.match(/Lunch at noon/g)).toHaveLength(1);
      expect(text).not.toMatch(/detection|preview|BAYES|score|unsafe/);
      expect(links).toEqual(['https://pills.example/now']);
      expect(JSON.stringify(headers)).not.toContain('Inner');
    }
  }
});

test.each(FORMS)('a wrapper made where the mail was delivered gives the original alone: %s', async (form) => {
  for (const route of [WRAPPED, DELIVERED + WRAPPED])
    expect((await read(route, 'Der Filter hält dies für Spam.', form)).text).toBe('Lunch at noon');
});

test('words set within a report are read', async () => {
  const lines = report('').split('\n');
  for (let at = 0; at < lines.length; at++) {
    const text = lines.toSpliced(at, 0, `      ${PITCH}`).join('\n');
    expect((await parseMail(Buffer.from(`Subject: s\n\n${text}`))).digest.text).toContain(PITCH);
  }
});
