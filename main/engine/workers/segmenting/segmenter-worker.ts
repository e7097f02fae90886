import { segmenter } from '../../../mail/tokens/chinese.ts';

export interface Cut {
  /** For each run, the lengths of its words. */
  lengths: number[][];
  hasDictionary: boolean;
}

process.on('message', (runs: string[]) => {
  const { cut, hasDictionary } = segmenter();
  const lengths = runs.map((run) => cut(run).map(({ length }) => length));
  // A failure means that the app has ended.
  process.send?.({ lengths, hasDictionary } satisfies Cut, () => {});
});
