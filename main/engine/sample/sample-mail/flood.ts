import type { Letter } from './letter.ts';

const FIRST = 'amber birch copper dune ember fjord'.split(' ');
const SECOND = 'yoga pottery cycles bakery theatre garden'.split(' ');
const WORDINGS = [
  [
    'Please confirm your subscription',
    'Hello,\nOne more step: click below to confirm that you want our newsletter.',
  ],
  ['Welcome to SITE', 'Thanks for signing up. Your account is ready, and you can log in at any time.'],
  ['请确认您的订阅', '您好，\n感谢订阅 SITE。请点击下面的链接完成确认。'],
  ['Bitte bestätigen Sie Ihre Anmeldung', 'Guten Tag,\nbitte bestätigen Sie Ihre Anmeldung zum Newsletter.'],
];

/** Sign-up confirmations from as many sites, none of which the reader has asked for. */
export const SIGN_UPS: Letter[] = FIRST.flatMap((first) => SECOND.map((second) => `${first}-${second}`)).map(
  (site, at) => {
    const [subject, text] = WORDINGS[at % WORDINGS.length].map((wording) => wording.replace('SITE', site));
    return { from: `${site} <hello@${site}.example>`, subject, text };
  },
);
