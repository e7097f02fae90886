import { letter } from './letters.ts';

const SUBJECTS = [
  'Please confirm your subscription',
  '请确认您的订阅',
  'Welcome to our club',
  'Bitte bestätigen Sie Ihre Anmeldung',
];
let sites = 0;

/** Sign-up confirmations, each from a site of its own. */
export const signUps = (count) =>
  Array.from({ length: count }, () => {
    const Subject = `${SUBJECTS[++sites % SUBJECTS.length]} (${sites})`;
    const mail = letter('good', {
      From: `hello@site${sites}.example`,
      Subject,
      'Content-Type': 'text/plain; charset=utf-8',
    });
    return {
      ...mail,
      source: `${mail.source.split('\r\n\r\n')[0]}\r\n\r\nFollow the link to finish, number ${sites}.\r\n`,
    };
  });
