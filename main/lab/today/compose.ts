import { domainOf } from '../../mail/domains.ts';
import type { Genre } from './genre.ts';
import { isFromPerson, type Sender } from './senders.ts';
import type { Dice } from './wording.ts';

export const READER = { address: 'alex@reader.example', en: 'Alex', zh: '李明' };
const SERVER = 'mx.reader.example';
const LIST_HOST = 'lists.commons.example';
const FONTS = ['Arial', 'Helvetica', 'Georgia', 'Verdana'];

const base64 = (text: string): string => Buffer.from(text).toString('base64').replace(/.{76}/g, '$&\n');
const part = (type: string, content: string): string =>
  `Content-Type: ${type}; charset=utf-8\nContent-Transfer-Encoding: base64\n\n${base64(content)}`;

function pageOf({ firm, address, carrier, style }: Sender, paragraphs: string[], token: string): string {
  const site = `https://${style & 1 ? `click.${carrier}` : `www.${domainOf(address)}`}`;
  const logo = style & 2 ? `<img src="${site}/logo.png" alt="${firm}">` : `<h1>${firm}</h1>`;
  const body = `${logo}${paragraphs.map((text) => `<p>${text}</p>`).join('')}<a href="${site}/c/${token}">${firm}</a>`;
  const font = `style="font-family:${FONTS[(style >> 2) % FONTS.length]}"`;
  return style & 16 ? `<table ${font}><tr><td>${body}</td></tr></table>` : `<div ${font}>${body}</div>`;
}

/** The MIME headers and body of a letter. */
export function bodyOf(genre: Genre, sender: Sender, paragraphs: string[], { token }: Dice): string {
  const plain = part('text/plain', paragraphs.join('\n\n'));
  if (genre.kind === 'list' || sender.style % 5 === 0) return plain;
  const html = isFromPerson(genre)
    ? `<div dir="ltr">${paragraphs.join('<br><br>')}</div>`
    : pageOf(sender, paragraphs, token());
  const mark = token();
  const parts = [plain, part('text/html', html)].map((content) => `--${mark}\n${content}\n`).join('');
  return `Content-Type: multipart/alternative; boundary="${mark}"\n\n${parts}--${mark}--`;
}

/** The headers that a message gains on its way, which say who sent it and how. */
export function envelopeOf(sender: Sender, { token, below }: Dice): string[] {
  const { name, address, carrier, authentication } = sender;
  const domain = domainOf(address);
  const isSigned = authentication === 'pass';
  const dkim = isSigned ? `dkim=pass header.d=${domain}` : 'dkim=none';
  return [
    `Authentication-Results: ${SERVER}; ${dkim}; dmarc=${authentication} header.from=${domain}`,
    `Received: from out${below(9)}.${carrier} ([192.0.2.${below(250)}]) by ${SERVER} with ESMTPS`,
    ...(isSigned ? [`DKIM-Signature: v=1; a=rsa-sha256; d=${domain}; s=s1; h=from:to:subject; b=c2ln`] : []),
    `From: "${name}" <${address}>`,
    `To: ${READER.address}`,
    `Message-ID: <${token()}@${carrier}>`,
  ];
}

export function headersOf({ kind }: Genre, sender: Sender, subject: string, { token }: Dice): string[] {
  const leaving = `List-Unsubscribe: <https://${kind === 'list' ? LIST_HOST : sender.carrier}/leave/${token()}>`;
  const ofKind = {
    personal: [],
    transaction: sender.style & 32 ? ['Auto-Submitted: auto-generated'] : [],
    bulk: [leaving, 'List-Unsubscribe-Post: List-Unsubscribe=One-Click'],
    list: [leaving, `List-Id: <talk.${LIST_HOST}>`, `List-Post: <mailto:talk@${LIST_HOST}>`],
  };
  const parent = /^(Re:|回复：)/.test(subject) ? [`In-Reply-To: <${token()}@${SERVER}>`] : [];
  return [`Subject: ${subject}`, ...parent, ...ofKind[kind], 'MIME-Version: 1.0'];
}
