import { sentenceOf, type Wording } from '../problem.ts';
import { currentLanguage } from './index.ts';
import { problems as chinese } from './zh/problems/index.ts';

/** A failure's sentence in the language of the window. */
export function problemText(problem: Wording): string {
  return sentenceOf(problem, currentLanguage() === 'zh' ? chinese : undefined);
}
