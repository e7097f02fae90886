import type { CorpusMessage, Question } from './corpus.ts';

/** A method under measurement. It starts knowing nothing. */
export interface Filter {
  /** Above 0 where spam is more likely than not; 0 while nothing is known. */
  score(question: Question): number;
  /** Learns a whole training part at once. */
  train(messages: CorpusMessage[]): void;
  /** Learns the label of the message just scored. */
  correct(message: CorpusMessage): void;
}
