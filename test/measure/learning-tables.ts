import { LocalLearner } from '../../main/engine/learner/local-learner.ts';
import {
  dirtySync,
  exampleOf,
  nearCopy,
  newAccountErrors,
  onlineError,
  opposite,
  shuffled,
  sorting,
  synced,
  teach,
} from '../support/learning-trials.ts';

const SEEDS = [1, 2, 3];
const NEW_MAIL = 3000;

/** The mean of each figure over some runs, as a percentage. */
function percentages(runs) {
  const mean = (name) => runs.reduce((sum, run) => sum + run[name], 0) / runs.length;
  return Object.fromEntries(
    Object.keys(runs[0]).map((name) => [name, Number((100 * mean(name)).toPrecision(3))]),
  );
}

function averaged(messages, trial) {
  return percentages(SEEDS.map((seed) => trial(shuffled(messages, seed))));
}

const half = (messages) => Math.min(3000, Math.floor(messages.length / 2));

function newMail(learner, messages, from) {
  const { spam, good } = sorting(learner, messages.slice(from, from + NEW_MAIL));
  return {
    'Spam moved': spam.spam,
    'Spam unsure': spam.unsure,
    'Good moved': good.spam,
    'Good unsure': good.unsure,
  };
}

function firstSync(messages) {
  return [50, 100, 300, half(messages)].map((size) => ({
    Examples: size,
    ...averaged(messages, (mail) => newMail(synced(mail.slice(0, size)), mail, size)),
  }));
}

function dirtyFolders(messages) {
  const size = half(messages);
  const cases = [
    ['spam', 0.3, '30% of spam in the Inbox'],
    ['spam', 0.03, '3% of spam in the Inbox'],
    ['good', 0.1, '10% of good mail in Junk'],
    ['good', 0.3, '30% of good mail in Junk'],
  ];
  return cases.map(([label, share, name]) => ({
    Misfiled: name,
    ...averaged(messages, (mail) => {
      const { learner, misfiled, rightlyFiled } = dirtySync(mail.slice(0, size), label, share);
      return {
        'Misfiled, listed': 1 - misfiled[opposite(label)],
        'Others, listed': 1 - rightlyFiled[opposite(label)],
        ...newMail(learner, mail, size),
      };
    }),
  }));
}

/** With mail from the same mixture in both accounts, and with each pair of a corpus's own large accounts. */
function newAccount(messages) {
  const accounts = [...Map.groupBy(messages, ({ task }) => task).values()].filter(
    ({ length }) => length >= 2000,
  );
  const cases = {
    'Same mixture': SEEDS.map((seed) => shuffled(messages, seed)).map((mail) => [mail.slice(320), mail]),
    'Two people': accounts.flatMap((old) =>
      accounts.filter((other) => other !== old).map((other) => [old, other]),
    ),
  };
  return Object.entries(cases)
    .filter(([, pairs]) => pairs.length > 0)
    .map(([name, pairs]) => {
      const runs = pairs.map(([established, newcomer]) =>
        newAccountErrors(established.slice(0, 2000), newcomer),
      );
      const { alone, agreeing, opposed } = percentages(runs);
      const met = runs.filter((run) => run.agreeing <= run.alone / 4).length;
      return {
        Mail: name,
        Alone: alone,
        Agreeing: agreeing,
        Opposite: opposed,
        'Runs at a quarter': `${met} of ${runs.length}`,
      };
    });
}

function oneCorrection(messages) {
  const trial = (mail) => {
    const learner = synced(mail.slice(0, 1000));
    const tried = mail.slice(1000, 1100);
    let followed = 0;
    let restored = 0;
    for (const message of tried) {
      const copy = exampleOf(nearCopy(message));
      const before = learner.judge(copy).verdict;
      const correction = exampleOf(message, 'a', { source: 'correction', label: opposite(message.label) });
      teach(learner, [correction]);
      if (learner.judge(copy).verdict === correction.label) followed++;
      teach(learner, [{ ...correction, label: null }]);
      if (learner.judge(copy).verdict === before) restored++;
    }
    return { 'Copy follows': followed / tried.length, 'Undo restores': restored / tried.length };
  };
  return [averaged(messages, trial)];
}

function cappedSet(messages) {
  const trial = (mail) => ({
    'All kept': onlineError(new LocalLearner(Infinity), mail, 500),
    'A quarter kept': onlineError(new LocalLearner(mail.length / 4), mail, 500),
  });
  return [averaged(messages, trial)];
}

/** Each takes a corpus's messages and gives rows of a table. */
export const TRIALS = {
  'A first sync': firstSync,
  'Dirty folders': dirtyFolders,
  'A new account': newAccount,
  'One correction': oneCorrection,
  'A bounded training set': cappedSet,
};
