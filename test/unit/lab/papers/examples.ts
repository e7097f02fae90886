import { seededRandom } from '../../../../main/classifier/random.ts';

/** Messages of common words and a few of their class's own, of which `noise` come from the other class. */
export function madeUpMail(count, { task = 'one', seed = 1, noise = 0.15 } = {}) {
  const random = seededRandom(seed);
  const pick = (prefix, choices) => `${prefix}${Math.floor(random() * choices)}`;
  return Array.from({ length: count }, (_, at) => {
    const spam = at % 2 === 0;
    const telling = Array.from({ length: 5 }, () => pick(random() < noise !== spam ? 'offer' : 'agenda', 6));
    const common = Array.from({ length: 15 }, () => pick('word', 200));
    return { words: [...telling, ...common], spam, task };
  });
}

/** A message that holds each of the numbered words once. */
export function bag(spam, words, weight = 1) {
  return { indices: Int32Array.from(words), values: new Float32Array(words.length).fill(1), spam, weight };
}

export function times(count, example) {
  return Array.from({ length: count }, () => ({ ...example }));
}

export function accuracy(score, mail) {
  return mail.filter(({ words, task, spam }) => score(words, task) > 0 === spam).length / mail.length;
}
