import { CHINESE_GOOD, CHINESE_RECEIPTS, CHINESE_SPAM } from './sample-mail/chinese.ts';
import { compose, type Reader } from './sample-mail/compose.ts';
import { ENGLISH_GOOD, ENGLISH_RECEIPTS } from './sample-mail/english-good.ts';
import { ENGLISH_SPAM } from './sample-mail/english-spam.ts';
import { SIGN_UPS } from './sample-mail/flood.ts';
import type { Letter } from './sample-mail/letter.ts';
import { CHINESE_MAILINGS, DISCUSSION, ENGLISH_MAILINGS } from './sample-mail/mailings.ts';
import {
  BANK_NOTICES,
  BORDERLINE,
  CAMPAIGN,
  FORGED_BANK_NOTICES,
  NEWSLETTER,
} from './sample-mail/stories.ts';

// All of this mail is model-written. Its people, firms and domains are made up.

export interface SampleMessage {
  folder: 'INBOX' | 'Junk' | 'Receipts';
  source: Buffer;
  receivedAt: number;
  seen: boolean;
  /** Delivered only after the first sync, as new mail. */
  arrivesLater: boolean;
}

/** Letters that lie in one folder, spread over the last `days`. With none, they are yet to arrive. */
type Pile = [folder: SampleMessage['folder'], days: number, letters: Letter[]];

const MINUTE = 60_000;
const DAY = 24 * 60 * MINUTE;
const UNREAD_DAYS = 3;

const MAILING_DAYS = 45;
/** Of a mailing, the reader opens one in so many. */
const OPENED_EVERY = 5;

const ACCOUNTS: { reader: Reader; piles: Pile[]; mailings: Letter[][] }[] = [
  {
    reader: {
      address: 'robin@example.com',
      name: 'Robin Ellis',
      called: { english: 'Robin', chinese: 'Robin' },
    },
    piles: [
      ['INBOX', 24, ENGLISH_GOOD.slice(2, -1)],
      ['INBOX', 20, CHINESE_GOOD.filter(({ from }) => from.includes('shanyou'))],
      ['INBOX', 24, [...NEWSLETTER.slice(1), ...BANK_NOTICES.slice(1)]],
      ['INBOX', 2, [...ENGLISH_SPAM.slice(-2), FORGED_BANK_NOTICES[1], BORDERLINE[0]]],
      ['Junk', 24, [...ENGLISH_SPAM.slice(2, -2), ...CAMPAIGN.slice(0, 2)]],
      ['Junk', 24, CHINESE_SPAM.slice(-8)],
      ['Junk', 12, ENGLISH_GOOD.slice(-1)],
      ['Receipts', 40, ENGLISH_RECEIPTS.slice(1)],
      [
        'INBOX',
        0,
        [ENGLISH_GOOD[0], ENGLISH_SPAM[0], BANK_NOTICES[0], FORGED_BANK_NOTICES[0], BORDERLINE[1]],
      ],
      ['INBOX', 0, [ENGLISH_RECEIPTS[0], ...CAMPAIGN.slice(2, 4), NEWSLETTER[0], ENGLISH_GOOD[1]]],
    ],
    mailings: [...ENGLISH_MAILINGS, DISCUSSION],
  },
  {
    reader: { address: 'lin.yue@example.org', name: '林悦', called: { english: 'Yue', chinese: '林悦' } },
    piles: [
      ['INBOX', 24, CHINESE_GOOD.slice(1, -1)],
      ['INBOX', 24, ENGLISH_GOOD.filter(({ from }) => /tidepool|codeyard|fernwood/.test(from))],
      ['INBOX', 2, [...CHINESE_SPAM.slice(-2), CAMPAIGN[4], BORDERLINE[3]]],
      ['Junk', 24, CHINESE_SPAM.slice(1, -2)],
      ['Junk', 24, [...ENGLISH_SPAM.slice(4, 14), ...NEWSLETTER.slice(1)]],
      ['Junk', 26, CHINESE_GOOD.slice(-1)],
      ['Receipts', 40, CHINESE_RECEIPTS.slice(1)],
      [
        'INBOX',
        0,
        [
          CHINESE_GOOD[0],
          CHINESE_SPAM[0],
          ENGLISH_SPAM[1],
          BORDERLINE[2],
          CHINESE_RECEIPTS[0],
          NEWSLETTER[0],
        ],
      ],
    ],
    mailings: CHINESE_MAILINGS,
  },
];

/** Evenly spread between 0 and 1, and the same on every run. */
const scatter = (serial: number): number => (serial * Math.SQRT2) % 1;

/** Two accounts of English and Chinese mail, oldest message first. */
export function sampleMailboxes(
  now: number,
  { withMailings = true } = {},
): { address: string; messages: SampleMessage[] }[] {
  let serial = 0;
  return ACCOUNTS.map(({ reader, piles, mailings }) => {
    const mailed = (withMailings ? mailings : []).map((letters): Pile => ['INBOX', MAILING_DAYS, letters]);
    const messages = [...piles, ...mailed].flatMap(([folder, days, letters]) =>
      letters.map((letter, place): SampleMessage => {
        serial++;
        const age =
          days === 0
            ? scatter(serial) * 30 * MINUTE
            : 40 * MINUTE + ((place + scatter(serial)) / letters.length) * days * DAY;
        const receivedAt = Math.floor((now - age) / 1000) * 1000;
        const isOpened = !mailings.includes(letters) || (place + 1) % OPENED_EVERY === 0;
        const seen = folder !== 'Junk' && age > UNREAD_DAYS * DAY && isOpened;
        return {
          folder,
          source: compose(letter, reader, receivedAt, serial),
          receivedAt,
          seen,
          arrivesLater: days === 0,
        };
      }),
    );
    return { address: reader.address, messages: messages.sort((a, b) => a.receivedAt - b.receivedAt) };
  });
}

/** A flood of sign-ups for the first account, with a notice from its bank in the middle. */
export function sampleFlood(now: number): { address: string; sources: Buffer[] } {
  const [{ reader }] = ACCOUNTS;
  const letters = SIGN_UPS.toSpliced(SIGN_UPS.length / 2, 0, BANK_NOTICES[1]);
  return {
    address: reader.address,
    sources: letters.map((letter, place) => compose(letter, reader, now, now + place)),
  };
}
