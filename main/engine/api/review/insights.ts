import type { Verdict } from '../../../../shared/mail.ts';
import type { Caution, Thresholds } from '../../../../shared/model.ts';
import { CHARTED_SCORES, type CautionPreview, type Insights } from '../../../../shared/review.ts';
import type { Store } from '../../../store/store.ts';
import type { Context } from '../../context.ts';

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
  for (const { day, kind, count } of store.views.days(accountId, dates[0].getTime())) {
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

const verdictAt = (score: number, { spam, unsure }: Thresholds): Verdict =>
  score > spam ? 'spam' : score > unsure ? 'unsure' : 'good';

/** Only verdicts that rest on the score alone would change with the thresholds. */
export async function cautionPreview({ store, model }: Context): Promise<CautionPreview> {
  const statuses = await model.statuses();
  const recent = store.views.recentScores(null, RECENT.preview);
  const previewOf = (caution: Caution) => {
    const counts = { spam: 0, unsure: 0, good: 0, goodJunked: 0 };
    for (const { account, score, verdict: current, basis, knownGood } of recent) {
      const thresholds = statuses.find(({ task }) => task === account)?.thresholds[caution];
      const verdict = thresholds && basis === 'model' ? verdictAt(score, thresholds) : current;
      counts[verdict]++;
      if (verdict === 'spam' && knownGood) counts.goodJunked++;
    }
    return counts;
  };
  return { careful: previewOf('careful'), normal: previewOf('normal'), eager: previewOf('eager') };
}
