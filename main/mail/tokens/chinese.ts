import { createRequire } from 'node:module';
import { sep } from 'node:path';
import type * as Jieba from 'nodejieba';

type Dictionaries = Record<`DEFAULT${'' | '_HMM' | '_USER' | '_IDF' | '_STOP_WORD'}_DICT`, string>;

let jieba: typeof Jieba | undefined;

/** Native code cannot read inside Electron's archive, so the dictionaries are unpacked beside it. */
function unpacked(path: string): string {
  return path.replace(`${sep}app.asar${sep}`, `${sep}app.asar.unpacked${sep}`);
}

function loadJieba(): typeof Jieba {
  const library = createRequire(import.meta.url)('nodejieba') as typeof Jieba & Dictionaries;
  library.load({
    dict: unpacked(library.DEFAULT_DICT),
    hmmDict: unpacked(library.DEFAULT_HMM_DICT),
    userDict: unpacked(library.DEFAULT_USER_DICT),
    idfDict: unpacked(library.DEFAULT_IDF_DICT),
    stopWordDict: unpacked(library.DEFAULT_STOP_WORD_DICT),
  });
  return library;
}

/** Cuts a run of Chinese characters into words. The dictionary is loaded on first use. */
export function segmentChinese(run: string): string[] {
  jieba ??= loadJieba();
  return jieba.cut(run, true);
}
