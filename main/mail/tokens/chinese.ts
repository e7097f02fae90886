import { loadJieba } from './jieba.ts';

interface Segmenter {
  /** False where nodejieba could not be loaded, and the runtime's own, rougher rules stand in. */
  hasDictionary: boolean;
  cut: (run: string) => string[];
}

export function openSegmenter(dictionaries?: string): Segmenter {
  try {
    const jieba = loadJieba(dictionaries);
    return { hasDictionary: true, cut: (run) => jieba.cut(run, true) };
  } catch {
    const rough = new Intl.Segmenter('zh', { granularity: 'word' });
    return { hasDictionary: false, cut: (run) => Array.from(rough.segment(run), ({ segment }) => segment) };
  }
}

let opened: Segmenter | undefined;

/** The dictionary is loaded on first use. */
export const segmenter = (): Segmenter => (opened ??= openSegmenter());

/** Cuts a run of Chinese characters into words. */
export const segmentChinese = (run: string): string[] => segmenter().cut(run);
