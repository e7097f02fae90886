import { SECTION, sectionOf } from '../../shared/features.ts';
import type { Example } from './example.ts';
import { fitOdds, logOdds } from './odds.ts';
import { rankingError } from './ranking.ts';
import { logLikelihood, relevanceOf } from './relevance.ts';

/** Tasks that agree, each with its relevance to the rest. The first is the largest. */
export type Group = Map<string, number>;

/** The relevance of a task that has too few examples to show whether it agrees. */
const UNTESTED_RELEVANCE = 0.9;
const LATEST_OF_EACH_CLASS = 100;
const FEWEST_TO_TEST = 6;
/** A task stays apart from a group that ranks its mail hardly better than chance. */
const WORST_RANKING_ERROR = 0.4;
/** A task is compared with this many groups at most, which keeps the work linear in the tasks. */
const CANDIDATE_GROUPS = 4;
const WORD_SLOTS = 2 ** 16;
const PRIOR = { a: 1, b: 1 };

/** A quick model of a group's idea of spam: naive Bayes on words. */
class Opinion {
  private readonly inSpam = new Float32Array(WORD_SLOTS);
  private readonly inGood = new Float32Array(WORD_SLOTS);
  private spam = 0;
  private good = 0;

  learn(latest: Example[]): void {
    for (const { features, sign } of latest) {
      const slots = sign > 0 ? this.inSpam : this.inGood;
      const words = sectionOf(features, SECTION.words);
      for (let at = 0; at < words.length; at++) slots[words[at] & (WORD_SLOTS - 1)]++;
      if (sign > 0) this.spam++;
      else this.good++;
    }
  }

  /** How well it predicts these examples' labels: 0 if it does not, null if that cannot be told yet. */
  relevanceTo(latest: Example[]): number | null {
    const signs = latest.map(({ sign }) => sign);
    if (latest.length < FEWEST_TO_TEST || new Set(signs).size < 2 || !this.spam || !this.good) return null;
    const scores = latest.map((example) => this.score(example));
    if (
      rankingError(
        scores,
        signs.map((sign) => sign > 0),
      ) > WORST_RANKING_ERROR
    )
      return 0;
    const odds = fitOdds(scores, signs);
    const total = scores.reduce((sum, score, at) => sum + logLikelihood(signs[at] * logOdds(odds, score)), 0);
    return relevanceOf(total / scores.length, PRIOR);
  }

  private score({ features }: Example): number {
    const words = sectionOf(features, SECTION.words);
    const prior = 1 / (this.spam + this.good);
    let sum = 0;
    for (let at = 0; at < words.length; at++) {
      const slot = words[at] & (WORD_SLOTS - 1);
      sum += Math.log((this.inSpam[slot] / this.spam + prior) / (this.inGood[slot] / this.good + prior));
    }
    return sum / (words.length + 1);
  }
}

function latestOf(examples: Example[]): Example[] {
  return [1, -1].flatMap((sign) =>
    examples.filter((example) => example.sign === sign && !example.doubted).slice(-LATEST_OF_EACH_CLASS),
  );
}

/** Sorts tasks into groups. Largest first, each joins the group that best predicts its labels, if any does. */
export function groupByAgreement(tasks: Map<string, Example[]>): Group[] {
  const groups: Group[] = [];
  const opinions: Opinion[] = [];
  for (const [task, examples] of [...tasks].sort(([, a], [, b]) => b.length - a.length)) {
    const latest = latestOf(examples);
    const relevances = opinions.map((opinion) => opinion.relevanceTo(latest) ?? UNTESTED_RELEVANCE);
    const best = Math.max(0, ...relevances);
    const place = best > 0 ? relevances.indexOf(best) : groups.length;
    groups[place] ??= new Map();
    groups[place].set(task, best > 0 ? best : 1);
    if (place < CANDIDATE_GROUPS) (opinions[place] ??= new Opinion()).learn(latest);
  }
  return groups;
}
