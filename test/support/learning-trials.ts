// Trials of the learner on labelled mail. The tests run them small, and test/measure/learning.ts in full.
import { seededRandom } from '../../main/classifier/random.ts';
import { rankingError } from '../../main/classifier/ranking.ts';
import { LocalLearner } from '../../main/engine/learner/local-learner.ts';

let nextKey = 0;

/** Makes an example of a `{ digest, label }`, later than all made before it. */
export function exampleOf(message, task = 'a', fields = {}) {
  const { digest, label } = message;
  const receivedAt = nextKey++;
  return {
    task,
    key: `${receivedAt}`,
    digest,
    label,
    authentication: 'none',
    source: 'folder',
    receivedAt,
    ...fields,
  };
}

export const opposite = (label) => (label === 'spam' ? 'good' : 'spam');
export const flipped = (message) => ({ ...message, label: opposite(message.label) });
export const withLabel = (messages, label) => messages.filter((message) => message.label === label);

export function shuffled(messages, seed) {
  const random = seededRandom(seed);
  return messages
    .map((message) => ({ message, rank: random() }))
    .sort((a, b) => a.rank - b.rank)
    .map(({ message }) => message);
}

export function teach(learner, examples) {
  learner.stage(examples);
  return learner.settle();
}

/** A learner after the first sync of one account. */
export function synced(messages, task = 'a', learner = new LocalLearner()) {
  teach(
    learner,
    messages.map((message) => exampleOf(message, task)),
  );
  return learner;
}

/** The share of the mail that gets each verdict. */
export function shares(learner, mail) {
  const counts = { spam: 0, unsure: 0, good: 0 };
  for (const one of mail) counts[learner.judge(one).verdict]++;
  return {
    spam: counts.spam / mail.length,
    unsure: counts.unsure / mail.length,
    good: counts.good / mail.length,
  };
}

/** What becomes of new spam and new good mail. */
export function sorting(learner, messages, task = 'a') {
  const mail = messages.map((message) => exampleOf(message, task));
  return { spam: shares(learner, withLabel(mail, 'spam')), good: shares(learner, withLabel(mail, 'good')) };
}

/** Scores each message and then learns it as a correction. Gives the ranking error after the first `skipped`. */
export function onlineError(learner, messages, skipped, task = undefined) {
  const scores = messages.map((message) => {
    const example = exampleOf(message, task ?? message.task, { source: 'correction' });
    const { score } = learner.judge(example);
    teach(learner, [example]);
    return score;
  });
  return rankingError(
    scores.slice(skipped),
    messages.slice(skipped).map(({ label }) => label === 'spam'),
  );
}

/** A new account's ranking error over its messages 21 to 320: alone, and beside each kind of neighbour. */
export function newAccountErrors(established, newcomer) {
  const errorBeside = (neighbour) => onlineError(synced(neighbour, 'old'), newcomer.slice(0, 320), 20, 'new');
  return {
    alone: errorBeside([]),
    agreeing: errorBeside(established),
    opposed: errorBeside(established.map(flipped)),
  };
}

/** A first sync in which a share of the mail with one label lies in the other label's folder. */
export function dirtySync(messages, label, share) {
  const misfiledSet = new Set(withLabel(messages, label).filter((_, at) => (at * share) % 1 < share - 1e-9));
  const examples = messages.map((message) =>
    exampleOf(misfiledSet.has(message) ? flipped(message) : message),
  );
  const learner = new LocalLearner();
  teach(learner, examples);
  const folder = examples.map((example, at) => ({ ...example, isMisfiled: misfiledSet.has(messages[at]) }));
  const dirtyFolder = withLabel(folder, opposite(label));
  return {
    learner,
    misfiled: shares(
      learner,
      dirtyFolder.filter(({ isMisfiled }) => isMisfiled),
    ),
    rightlyFiled: shares(
      learner,
      dirtyFolder.filter(({ isMisfiled }) => !isMisfiled),
    ),
  };
}

/** The same message with a new greeting and a new reference at its end. */
export function nearCopy(message) {
  const digest = JSON.parse(message.digest);
  return { ...message, digest: JSON.stringify({ ...digest, text: `Robin, ${digest.text} ref kqzw` }) };
}
