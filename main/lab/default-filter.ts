import type { LabelSource } from '../../shared/mail.ts';
import type { Mail } from '../engine/learner/learner-api.ts';
import { LocalLearner } from '../engine/learner/local-learner.ts';
import type { CorpusMessage, Question } from './corpus.ts';
import type { Filter } from './filter.ts';

/** The app's own learner, in memory. */
export class DefaultFilter implements Filter {
  readonly #learner = new LocalLearner();

  score(question: Question): number {
    return this.#learner.judge(mailOf(question)).score;
  }

  train(messages: CorpusMessage[]): void {
    this.#learn(messages, 'folder');
  }

  correct(message: CorpusMessage): void {
    this.#learn([message], 'correction');
  }

  #learn(messages: CorpusMessage[], source: LabelSource): void {
    this.#learner.stage(
      messages.map(({ question, label }) => ({
        ...mailOf(question),
        label,
        source,
        receivedAt: question.position,
      })),
    );
    this.#learner.settle();
  }
}

function mailOf({ position, account, digest }: Question): Mail {
  // A task is an address, so no account's name can be taken for the task of imported mail.
  return { task: `${account}@corpus.invalid`, key: String(position), digest, authentication: 'none' };
}
