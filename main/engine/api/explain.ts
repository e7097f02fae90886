import type { Explanation, Judgement } from '../../../shared/model.ts';
import { reasonsFrom } from '../../mail/tokens/reasons.ts';
import type { Context } from '../context.ts';
import type { Mail } from '../learner/learner-api.ts';

/** Judges mail and gives the reasons. The learner is free again while Chinese is cut into words. */
export async function explained(
  { model, segmenter }: Context,
  mail: Mail[],
): Promise<(Judgement & Explanation)[]> {
  const weighed = await model.ask((learner) => learner.explain(mail));
  const runs = [...new Set(weighed.flatMap(({ clues }) => clues.chinese.map(({ run }) => run)))];
  const lengths = runs.length > 0 ? (await segmenter.cut(runs)).lengths : [];
  const cuts = new Map(runs.map((run, at) => [run, lengths[at]]));
  return weighed.map(({ clues, ...rest }) => ({
    ...rest,
    reasons: reasonsFrom(clues, rest.score, (run) => cuts.get(run)!),
  }));
}
