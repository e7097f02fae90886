import type { Caution } from '../../../../shared/model.ts';
import { CHARTED_SCORES, type CautionPreview, type Insights } from '../../../../shared/review.ts';
import type { Store } from '../../../store/store.ts';
import type { Context } from '../../context.ts';
import { mailOf } from '../../learner/judge.ts';
import { circumstancesOf } from '../../learner/verdicts.ts';
import { decide } from '../../policy/verdicts.ts';

const DAYS = 30;
const SCORE_BINS = 40;
const RECENT = { scores: CHARTED_SCORES, preview: 1000 };

function daysOf(store: Store, accountId: number | null): Insights['days'] {
  const now = new Date();
  const dates = Array.from(
    { length: DAYS },
    (_, index) => new Date(now.getFullYear(), now.getMonth(), now.getDate() - DAYS + 1 + index),
  );
  const days = dates.map((date) => {
    const day = new Date(Date.UTC(date.getFullYear(), date.getMonth(), date.getDate()))
      .toISOString()
      .slice(0, 10);
    return { day, good: 0, unsure: 0, spam: 0, missedSpam: 0, falseAlarms: 0 };
  });
  for (const { day, kind, count } of store.mistakes.days(accountId, dates[0].getTime())) {
    const entry = days.find((candidate) => candidate.day === day);
    if (entry) entry[kind] = count;
  }
  return days;
}

function scoresOf(store: Store, accountId: number | null): Insights['scores'] {
  const recent = store.views.recentScores(accountId, RECENT.scores);
  if (recent.length === 0) return [];
  const reach = Math.max(1, Math.ceil(Math.max(...recent.map(({ score }) => Math.abs(score)))));
  const width = (2 * reach) / SCORE_BINS;
  const bins = Array.from({ length: SCORE_BINS }, (_, index) => {
    const from = index * width - reach;
    return { from, to: from + width, good: 0, unsure: 0, spam: 0 };
  });
  for (const { score, verdict } of recent)
    bins[Math.min(SCORE_BINS - 1, Math.floor((score + reach) / width))][verdict]++;
  return bins;
}

export function insights(store: Store, accountId: number | null): Insights {
  return { days: daysOf(store, accountId), scores: scoresOf(store, accountId) };
}

/** Judges recent mail under each caution, just as a change of the setting would. */
export async function cautionPreview({ store, model }: Context): Promise<CautionPreview> {
  const recent = store.views.recentScores(null, RECENT.preview);
  const mail = store.verdicts.toJudge(recent.map(({ id }) => id));
  const judgements = await model.ask((learner) => learner.judgeUnderEachCaution(mail.map(mailOf)));
  const judged = new Map(mail.map(({ id }, at) => [id, judgements[at]]));
  const knownGood = new Set(recent.filter((message) => message.knownGood).map(({ id }) => id));
  const messages = circumstancesOf(store, [...judged.keys()]);
  const previewOf = (caution: Caution) => {
    const counts = { spam: 0, unsure: 0, good: 0, goodJunked: 0 };
    for (const message of messages) {
      const { verdict } = decide(message, judged.get(message.id)![caution]);
      counts[verdict]++;
      if (verdict === 'spam' && knownGood.has(message.id)) counts.goodJunked++;
    }
    return counts;
  };
  return { careful: previewOf('careful'), normal: previewOf('normal'), eager: previewOf('eager') };
}
