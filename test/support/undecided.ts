import { letter } from './letters.ts';

const WORDS = 'quartz heron lantern bramble cobalt fennel gable isthmus juniper kestrel larch marram'.split(
  ' ',
);
let written = 0;

/** A stranger's message that gives a model nothing to go by. */
export function undecided() {
  const words = [0, 1, 2, 3]
    .map((at) => `${WORDS[(written + at * 5) % WORDS.length]}${'xyzw'[written % 4]}`)
    .join(' ');
  const mail = letter('good', { From: `someone@place${++written}.example`, Subject: `${words} ${written}` });
  return { ...mail, source: `${mail.source.split('\r\n\r\n')[0]}\r\n\r\n${words}\r\n` };
}
