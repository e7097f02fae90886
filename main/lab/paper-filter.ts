import type { Digest } from '../../shared/mail.ts';
import { hasBothClasses, type WordExample, type WordScorer } from './papers/bag-of-words.ts';
import { trainC45 } from './papers/c45.ts';
import { trainNaiveBayes } from './papers/naive-bayes.ts';
import { trainWang } from './papers/wang.ts';
import { trainXu } from './papers/xu.ts';
import { words } from '../mail/tokens/words.ts';
import type { CorpusMessage, Question } from './corpus.ts';
import type { Filter } from './filter.ts';
import type { Method, PaperSettings } from './method-options.ts';

/** Retraining at each such growth makes a whole online run cost about five trainings on all of it. */
const RETRAINING_GROWTH = 1.25;

type PaperMethod = Exclude<Method, 'default'>;

const TRAINERS: Record<PaperMethod, (examples: WordExample[], settings: PaperSettings) => WordScorer> = {
  'wang-linear': (examples, settings) => trainWang(examples, { ...settings, kernel: 'linear' }),
  'wang-rbf': (examples, settings) => trainWang(examples, { ...settings, kernel: 'rbf' }),
  'xu-bayes': (examples, { a, b }) => trainXu(examples, { a, b, learner: trainNaiveBayes, rounds: 1 }),
  'xu-c45': (examples, { a, b, trees }) => trainXu(examples, { a, b, learner: trainC45, rounds: trees }),
};

/** Lets the folds of a run segment each message once between them. */
const knownWords = new WeakMap<Question, string[]>();

/** One of the papers' methods. None is incremental, so corrections count from the next retraining. */
export class PaperFilter implements Filter {
  readonly #method: PaperMethod;
  readonly #settings: PaperSettings;
  readonly #examples: WordExample[] = [];
  #trainedOn = 0;
  #scorer: WordScorer = () => 0;

  constructor(method: PaperMethod, settings: PaperSettings) {
    this.#method = method;
    this.#settings = settings;
  }

  score(question: Question): number {
    return this.#scorer(wordsOf(question), question.account);
  }

  train(messages: CorpusMessage[]): void {
    for (const message of messages) this.#examples.push(exampleOf(message));
    this.#retrain();
  }

  correct(message: CorpusMessage): void {
    this.#examples.push(exampleOf(message));
    if (this.#examples.length >= this.#trainedOn * RETRAINING_GROWTH) this.#retrain();
  }

  #retrain(): void {
    if (!hasBothClasses(this.#examples)) return;
    this.#scorer = TRAINERS[this.#method](this.#examples, this.#settings);
    this.#trainedOn = this.#examples.length;
  }
}

function exampleOf({ question, label }: CorpusMessage): WordExample {
  return { words: wordsOf(question), spam: label === 'spam', task: question.account };
}

function wordsOf(question: Question): string[] {
  let found = knownWords.get(question);
  if (!found) {
    const { subject, text } = JSON.parse(question.digest) as Digest;
    found = words(`${subject}\n${text}`);
    knownWords.set(question, found);
  }
  return found;
}
