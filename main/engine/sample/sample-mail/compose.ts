import type { Letter } from './letter.ts';

export interface Reader {
  address: string;
  name: string;
  /** What English and Chinese letters call the reader. */
  called: { english: string; chinese: string };
}

const SERVER = 'mx.example.net';

const base64 = (text: string): string => Buffer.from(text).toString('base64').replace(/.{76}/g, '$&\n');

function part(type: string, content: string): string {
  return `Content-Type: ${type}\nContent-Transfer-Encoding: base64\n\n${base64(content)}`;
}

function multipart(kind: string, parts: string[]): string {
  const sections = parts.map((content) => `--=_${kind}\n${content}\n`).join('');
  return `Content-Type: multipart/${kind}; boundary="=_${kind}"\n\n${sections}--=_${kind}--`;
}

function page(
  sender: string,
  text: string,
  { colour, button }: NonNullable<Letter['design']>,
  link: string,
): string {
  const paragraphs = text.split('\n').map((line) => `<p style="margin:0 0 14px">${line}</p>`);
  return `<html><body style="background-color:#f3f4f6;padding:20px">
<table align="center" width="100%" cellspacing="0" style="max-width:540px;background-color:#ffffff;font-family:Helvetica,Arial,sans-serif">
<tr><td style="background-color:${colour};color:#ffffff;padding:18px 24px;font-size:20px;font-weight:bold">${sender}</td></tr>
<tr><td style="padding:24px;color:#1f2937;font-size:15px;line-height:1.55">${paragraphs.join('\n')}
<a href="${link}" style="display:inline-block;background-color:${colour};color:#ffffff;padding:10px 20px;border-radius:6px;text-decoration:none">${button}</a>
<img src="${link}/open.gif" width="1" height="1"></td></tr></table></body></html>`;
}

function authenticationHeaders({ authentication, isList }: Letter, domain: string): string[] {
  const outcome = authentication ?? 'pass';
  const dkim = authentication ? 'dkim=none' : `dkim=pass header.d=${domain} header.s=mail`;
  const results = `Authentication-Results: ${SERVER};\n ${dkim};\n spf=${outcome} smtp.mailfrom=${domain};\n dmarc=${outcome} header.from=${domain}`;
  const signed = `from:to:subject${isList ? ':list-unsubscribe:list-unsubscribe-post' : ''}`;
  const signature = `DKIM-Signature: v=1; a=rsa-sha256; d=${domain}; s=mail; h=${signed}; b=c2FtcGxl`;
  return authentication ? [results] : [results, signature];
}

/** The letter as a server would hand it over. `serial` sets it apart from every other message. */
export function compose(letter: Letter, reader: Reader, receivedAt: number, serial: number): Buffer {
  const [sender, address] = letter.from.slice(0, -1).split(' <');
  const domain = address.split('@')[1];
  const token = Math.imul(serial + 1, 0x9e3779b1) >>> 0;
  const called = /\p{Script=Han}/u.test(letter.text) ? reader.called.chinese : reader.called.english;
  const text = letter.text.replaceAll('{you}', called);
  const link = `${letter.link ?? `https://www.${domain}/go`}/${token.toString(36)}`;
  const date = new Date(receivedAt).toUTCString().replace('GMT', '+0000');
  const relay = letter.authentication
    ? `unknown [203.0.113.${token % 250}]`
    : `mail.${domain} [192.0.2.${domain.length}]`;

  const plain = part('text/plain; charset=utf-8', text.replaceAll('\n', '\n\n'));
  const content = letter.design
    ? multipart('alternative', [
        plain,
        part('text/html; charset=utf-8', page(sender, text, letter.design, link)),
      ])
    : plain;
  const attached = letter.attachment && part(`application/octet-stream; name="${letter.attachment}"`, text);
  const lines = [
    ...authenticationHeaders(letter, domain),
    `Received: from ${relay} by ${SERVER} with ESMTPS; ${date}`,
    `From: "${sender}" <${address}>`,
    `To: "${reader.name}" <${reader.address}>`,
    `Subject: ${letter.subject.replaceAll('{you}', called)}`,
    `Date: ${date}`,
    `Message-ID: <${token.toString(36)}@${domain}>`,
    ...(letter.isList
      ? [
          `List-Id: <news.${domain}>`,
          `List-Unsubscribe: <https://${domain}/unsubscribe/${token.toString(36)}>`,
          'List-Unsubscribe-Post: List-Unsubscribe=One-Click',
        ]
      : []),
    ...(letter.discussedAt ? [`List-Post: <mailto:${letter.discussedAt}>`] : []),
    'MIME-Version: 1.0',
    attached ? multipart('mixed', [content, attached]) : content,
  ];
  return Buffer.from(`${lines.join('\n')}\n`.replaceAll('\n', '\r\n'));
}
