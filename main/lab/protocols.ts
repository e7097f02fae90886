import { folds } from './papers/folds.ts';
import type { CorpusMessage } from './corpus.ts';
import type { Filter } from './filter.ts';

/** A score for each message in index order; null for one that is unreadable. */
export type Scores = (number | null)[];

type Batches = AsyncIterable<CorpusMessage[]> | Iterable<CorpusMessage[]>;

/** Told how many messages have been scored so far. */
type OnProgress = (scored: number) => void;

/** Scores each message, then learns its label. */
export async function scoreOnline(batches: Batches, filter: Filter, onProgress: OnProgress): Promise<Scores> {
  const scores: Scores = [];
  for await (const batch of batches) {
    for (const message of batch) {
      scores.push(message.unreadable ? null : filter.score(message.question));
      if (!message.unreadable) filter.correct(message);
    }
    onProgress(scores.length);
  }
  return scores;
}

/** Scores each fold by a new filter that has seen the other folds and nothing else. */
export async function scoreInFolds(
  batches: Batches,
  foldCount: number,
  newFilter: () => Filter,
  onProgress: OnProgress,
): Promise<Scores> {
  const messages: CorpusMessage[] = [];
  for await (const batch of batches) messages.push(...batch);
  const scores: Scores = messages.map(() => null);
  let scored = 0;
  for (const { training, heldOut } of folds(messages, foldCount)) {
    const filter = newFilter();
    filter.train(training.filter(({ unreadable }) => !unreadable));
    for (const { question, unreadable } of heldOut) {
      if (!unreadable) scores[question.position] = filter.score(question);
    }
    scored += heldOut.length;
    onProgress(scored);
  }
  return scores;
}
