import { describe, expect, test } from 'vitest';
import { bagsOf, vocabularyOf } from '../../../../main/lab/papers/bag-of-words.ts';
import { boosted } from '../../../../main/lab/papers/boosting.ts';
import { branch, leaf, pessimisticErrors, prune } from '../../../../main/lab/papers/c45-tree.ts';
import { trainC45 } from '../../../../main/lab/papers/c45.ts';
import { trainNaiveBayes } from '../../../../main/lab/papers/naive-bayes.ts';
import { estimateRelevance } from '../../../../main/lab/papers/relevance-em.ts';
import {
  informationGain,
  topByInformationGain,
  wordFrequencies,
} from '../../../../main/lab/papers/selection.ts';
import { trainXu } from '../../../../main/lab/papers/xu.ts';
import { accuracy, bag, madeUpMail, times } from './examples.ts';

const prior = { a: 0.5, b: 1 };
const flipped = (mail) => mail.map((example) => ({ ...example, spam: !example.spam }));
const holding = (...words) => bag(true, words);

test('information gain ranks words by what they tell of the class', () => {
  expect(informationGain(4, 4, 4, 0)).toBeCloseTo(Math.LN2);
  expect(informationGain(4, 4, 2, 2)).toBeCloseTo(0);
  const bags = [bag(true, [0, 1, 2]), bag(true, [0, 2]), bag(false, [0]), bag(false, [0])];
  expect(topByInformationGain(wordFrequencies(bags, 3), 0.6)).toEqual([2, 1]);
});

test('naive Bayes gives the smoothed odds, and counts an example by its weight', () => {
  const model = trainNaiveBayes([bag(true, [0, 1], 2), bag(false, [1])], 2);
  expect(model(holding(0))).toBeCloseTo(Math.log((3 / 2) * (3 / 6 / (1 / 3))));
});

describe('C4.5', () => {
  test('estimates errors as the tables of the binomial do', () => {
    expect(pessimisticErrors(0, 6) / 6).toBeCloseTo(0.206, 3);
    expect(pessimisticErrors(0, 1)).toBe(0.75);
    // From one error up the limit is an approximation; the exact one is 0.160.
    expect(Math.abs(pessimisticErrors(1, 16) / 16 - 0.16)).toBeLessThan(0.01);
  });

  test('learns a rule that takes two words, and follows the weights', () => {
    const examples = [
      ...times(10, bag(true, [0])),
      ...times(6, bag(false, [0, 1])),
      ...times(20, bag(false, [])),
    ];
    const verdicts = (model) => [holding(0), holding(0, 1), holding()].map((row) => model(row) > 0);
    expect(verdicts(trainC45(examples, 2))).toEqual([true, false, false]);
    expect(verdicts(trainC45([...examples, bag(true, [], 50)], 2))).toEqual([true, false, true]);
  });

  test('prefers gain ratio to gain', () => {
    // Word 0 gains more (0.193 against 0.164 nats) and word 1 has the better ratio (0.328 against 0.278).
    const kinds = [
      ...times(20, bag(true, [0, 1])),
      ...times(60, bag(true, [0])),
      ...times(20, bag(true, [1])),
      ...times(20, bag(false, [0])),
      ...times(80, bag(false, [])),
    ];
    // Word 2 tells nothing, and brings the average gain below both.
    const examples = kinds.flatMap(({ spam, indices }) => [
      bag(spam, indices, 0.5),
      bag(spam, [...indices, 2], 0.5),
    ]);
    expect(trainC45(examples, 3)(holding(1))).toBeCloseTo(Math.log(41));
  });

  test('prunes a test that changes no verdict', () => {
    const examples = [...times(9, bag(true, [0])), ...times(8, bag(true, [])), bag(false, [])];
    expect(trainC45(examples, 1)(holding(0))).toBeCloseTo(Math.log(18 / 2));
  });

  test('raises the larger branch over a needless test', () => {
    const examples = [
      ...times(2, bag(true, [0, 1])),
      ...times(10, bag(true, [1])),
      ...times(10, bag(false, [])),
    ];
    const spam = (count) => leaf({ spam: count, good: 0 });
    const good = leaf({ spam: 0, good: 10 });
    expect(prune(branch(0, spam(2), branch(1, spam(10), good)), examples)).toEqual(branch(1, spam(12), good));
  });
});

test('boosted trees beat one tree on new mail', () => {
  const mail = madeUpMail(200);
  const vocabulary = vocabularyOf(mail);
  const examples = bagsOf(mail, vocabulary).map((counts) => ({ ...counts, weight: 1 }));
  const accuracyWith = (rounds) => {
    const model = boosted(trainC45, rounds)(examples, vocabulary.size);
    return accuracy((words) => model(vocabulary.count(words)), madeUpMail(1000, { seed: 2 }));
  };
  expect(accuracyWith(10)).toBeGreaterThan(accuracyWith(1));
});

describe.each([
  ['naive Bayes', trainNaiveBayes, 1],
  ['C4.5', trainC45, 10],
])('with %s', (_, learner, rounds) => {
  const account = (task, seed, count = 200) => madeUpMail(count, { task, seed, noise: 0.03 });

  test('relevance is high for an account that agrees, and low for a majority that does not', () => {
    const accounts = [
      account('own', 1),
      account('ally', 2),
      ...[3, 4, 5].map((n) => flipped(account('foe', n))),
    ];
    const vocabulary = vocabularyOf(accounts.flat());
    const tasks = accounts.map((mail) => bagsOf(mail, vocabulary));
    const [own, ally, ...foes] = estimateRelevance(tasks, 0, (bags) => learner(bags, vocabulary.size), prior);
    expect(own).toBe(1);
    const ofACoin = prior.a / (prior.b + Math.LN2);
    expect(ally).toBeGreaterThan(ofACoin);
    expect(ally).toBeLessThan(prior.a / prior.b);
    expect(Math.max(...foes)).toBeLessThan(ofACoin);
  });

  test('two accounts with opposite labels each get their way', () => {
    const score = trainXu([...account('one', 1), ...flipped(account('two', 2))], {
      ...prior,
      learner,
      rounds,
    });
    expect(accuracy(score, account('one', 3))).toBeGreaterThan(0.9);
    expect(accuracy(score, flipped(account('two', 4)))).toBeGreaterThan(0.9);
  });

  test('an account with no examples is served by the others', () => {
    const score = trainXu([...account('one', 1), ...account('two', 2)], { ...prior, learner, rounds });
    expect(accuracy(score, account('new', 3))).toBeGreaterThan(0.9);
  });
});
