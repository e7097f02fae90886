// Model-written mail that says what it has to say past its first 64 KiB, or in an attachment.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { deflateSync } from 'node:zlib';
import { prepareZXingModule, writeBarcode } from 'zxing-wasm/writer';

const wasm = createRequire(import.meta.url).resolve('zxing-wasm/writer/zxing_writer.wasm');
prepareZXingModule({ overrides: { wasmBinary: new Uint8Array(readFileSync(wasm)).buffer } });

export function part(type, content, name = '') {
  const disposition = name && `Content-Disposition: attachment; filename="${name}"\r\n`;
  const body = Buffer.from(content).toString('base64').replace(/.{76}/g, '$&\r\n');
  return `Content-Type: ${type}\r\n${disposition}Content-Transfer-Encoding: base64\r\n\r\n${body}`;
}

export const multipart = (kind, ...parts) =>
  `Content-Type: multipart/${kind}; boundary="=_${kind}"\r\n\r\n${parts.map((one) => `--=_${kind}\r\n${one}\r\n`).join('')}--=_${kind}--`;

export const mailWith = (subject, entity, from = 'desk@unknown.example') =>
  Buffer.from(`From: ${from}\r\nSubject: ${subject}\r\nMIME-Version: 1.0\r\n${entity}\r\n`);

const stream = (fields, bytes) =>
  `<< ${fields} /Length ${bytes.length} >>\nstream\n${bytes.toString('latin1')}\nendstream`;

/** A one-page PDF. `drawing` is its deflated content, and `picture` a grey image that it may draw. */
export function pdfOf(drawing, picture = { width: 1, height: 1, data: [255] }, filter = '/FlateDecode') {
  const { width, height, data } = picture;
  const objects = [
    '<< /Type /Catalog /Pages 2 0 R >>',
    '<< /Type /Pages /Kids [3 0 R] /Count 1 >>',
    '<< /Type /Page /Parent 2 0 R /MediaBox [0 0 600 800] /Contents 4 0 R /Resources << /Font << /F 5 0 R >> /XObject << /P 6 0 R >> >> >>',
    stream(`/Filter ${filter}`, drawing),
    '<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica >>',
    stream(
      `/Subtype /Image /Width ${width} /Height ${height} /ColorSpace /DeviceGray /BitsPerComponent 8`,
      Buffer.from(data),
    ),
  ];
  let file = '%PDF-1.4\n';
  let table = `xref\n0 ${objects.length + 1}\n0000000000 65535 f \n`;
  objects.forEach((object, at) => {
    table += `${String(file.length).padStart(10, '0')} 00000 n \n`;
    file += `${at + 1} 0 obj\n${object}\nendobj\n`;
  });
  const trailer = `trailer\n<< /Size ${objects.length + 1} /Root 1 0 R >>\nstartxref\n${file.length}\n%%EOF\n`;
  return Buffer.from(file + table + trailer, 'latin1');
}

export const pdfSaying = (text, picture = undefined) =>
  pdfOf(deflateSync(`BT /F 12 Tf 20 700 Td (${text}) Tj ET 200 0 0 200 50 50 cm /P Do`), picture);

export async function qrCode(text) {
  const { image, symbol } = await writeBarcode(text, { format: 'QRCode', scale: 4 });
  return { png: Buffer.from(await image.arrayBuffer()), picture: symbol };
}

const STYLE = `<style>${'.wide td { padding: 0 12px; }\n'.repeat(2500)}</style>`;
const PHOTO = part('image/heic', Buffer.alloc(300_000, 7), 'photo.heic');
const note = part('text/plain', 'See attached.');
const INVITATION = `BEGIN:VCALENDAR\r\nBEGIN:VEVENT\r\nSUMMARY:领取奖金\r\nDESCRIPTION:Claim your\r\n  reward\\, today\r\nEND:VEVENT\r\nEND:VCALENDAR\r\n`;

/** Each subject with its message, and the words that only reading further finds. */
export const LONG_MAIL = [
  ['styled', part('text/html; charset=utf-8', `${STYLE}<p>您的订单已发货</p>`), '您的订单已发货'],
  [
    'alternatives',
    multipart(
      'alternative',
      part('text/plain', 'View online'),
      part('text/html', `${STYLE}<p>Order shipped</p>`),
    ),
    'Order shipped',
  ],
  ['photo first', multipart('mixed', PHOTO, part('text/plain', 'Here is the shed')), 'Here is the shed'],
].map(([subject, entity, words]) => ({ subject, words, source: mailWith(subject, entity) }));

export async function mailWithAttachments() {
  const { png, picture } = await qrCode('https://pay.lure.example/now');
  const forwarded = mailWith('Inner', part('text/plain', 'Your mailbox is full'));
  return [
    [
      'pdf',
      part('application/octet-stream', pdfSaying('Call us to cancel'), 'bill.pdf'),
      'Call us to cancel',
    ],
    ['late pdf', [PHOTO, part('application/pdf', pdfSaying('Renewal charged'), 'a')], 'Renewal charged'],
    ['code', part('image/png', png, 'scan.png'), 'https://pay.lure.example/now'],
    ['code in pdf', part('application/pdf', pdfSaying('Scan', picture), 'b'), 'https://pay.lure.example/now'],
    ['invitation', part('text/calendar; charset=utf-8', INVITATION), '领取奖金\nClaim your reward, today'],
    ['forwarded', `Content-Type: message/rfc822\r\n\r\n${forwarded}`, 'Inner\nYour mailbox is full'],
  ].map(([subject, attached, words]) => ({
    subject,
    words,
    source: mailWith(subject, multipart('mixed', note, ...[attached].flat())),
  }));
}
