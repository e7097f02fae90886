import { seededRandom } from '../../main/classifier/random.ts';

/** Model-written phrases, from which `letter` makes up mail of each kind. */
const PHRASES = {
  good: `the minutes of the meeting are attached|could you review the draft by tomorrow|lunch after the seminar works for me
    I have pushed the fix to the branch|the budget figures look right|thanks for the notes on chapter two|see you at the library`,
  spam: `you have the cash prize to claim|cheap pills for you to order|the guaranteed income is for you|click to see the free bonus
    the limited offer ends tomorrow|you are the lucky winner|loans are approved at the lowest rates`,
  receipt: `thank you for your order|your payment was received|the invoice total includes tax|your parcel has shipped
    keep this receipt for your records|charged to your card|order number and billing address`,
};
const DOMAINS = { good: 'colleagues.example', spam: 'offers.example', receipt: 'shop.example' };

let written = 0;

export const OWN_SERVER = 'mx.example.net';
export const checkedBy = (server, result, domain) => ({
  'Authentication-Results': `${server}; dmarc=${result} header.from=${domain}`,
});

/** A message with a subject of its own. `headers` are put on top, or replace the usual ones. */
export function letter(kind, headers = {}) {
  const number = ++written;
  const phrases = PHRASES[kind].split(/\||\n\s+/);
  const random = seededRandom(number);
  const phrase = () => phrases[Math.floor(random() * phrases.length)];
  const usual = {
    From: `sender${number}@${DOMAINS[kind]}`,
    To: 'someone@example.org',
    Subject: `${phrase()} (${number})`,
    'Message-ID': `<${number}@mail.example>`,
  };
  const all = { ...headers, ...usual, ...headers };
  const head = Object.entries(all).map(([name, value]) => `${name}: ${value}`);
  const source = `${head.join('\r\n')}\r\n\r\n${Array.from({ length: 8 }, phrase).join('.\r\n')}.\r\n`;
  return { source, subject: all.Subject, from: all.From, messageId: all['Message-ID'] };
}

export const letters = (kind, count, headers = {}) =>
  Array.from({ length: count }, () => letter(kind, headers));
export const sourcesOf = (mail) => mail.map(({ source }) => source);
