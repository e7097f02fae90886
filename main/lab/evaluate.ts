import { startParser } from '../engine/workers/parsing/parser.ts';
import { readIndex, type IndexEntry } from './corpus-index.ts';
import { readMessages } from './corpus.ts';
import { DefaultFilter } from './default-filter.ts';
import { PAPER_DEFAULTS, SETTINGS_OF, type Method, type PaperSettings } from './method-options.ts';
import { measure, type Figures } from './metrics.ts';
import { PaperFilter } from './paper-filter.ts';
import { scoreInFolds, scoreOnline, type Scores } from './protocols.ts';

/** Online figures leave out this many messages, in which any filter is still guessing. */
const WARM_UP = 500;

export interface EvaluationRequest {
  /** A folder that holds an index, or the index itself. */
  corpus: string;
  method: Method;
  /** Online when absent. */
  folds?: number;
  settings?: Partial<PaperSettings>;
  onProgress?: (scored: number, total: number) => void;
}

export interface Report extends Figures {
  method: Method;
  /** Those that the method reads. */
  settings: Partial<PaperSettings>;
  /** Null for an online run. */
  folds: number | null;
  messages: number;
  /** How many messages at the start the figures leave out. */
  leftOut: number;
  unreadable: number;
  accounts: (Figures & { account: string })[];
}

/** Measures a method on a corpus. Everything stays in memory: no data folder is opened. */
export async function evaluate(request: EvaluationRequest): Promise<{ report: Report; scores: number[] }> {
  const { method, folds = null } = request;
  const settings = { ...PAPER_DEFAULTS, ...request.settings };
  const entries = await readIndex(request.corpus);
  if (folds !== null && folds > entries.length) {
    throw new Error(`${folds} folds need as many messages, and the index names ${entries.length}.`);
  }

  const found = await scoreCorpus(entries, request, settings);
  const scores = found.map((score) => score ?? 0);
  const leftOut = folds === null ? Math.min(WARM_UP, entries.length) : 0;
  const outcomes = entries
    .map(({ label, account }, at) => ({ label, account, score: scores[at] }))
    .slice(leftOut);
  const byAccount = Map.groupBy(outcomes, ({ account }) => account);
  const accounts = [...new Set(entries.map(({ account }) => account))].sort(
    new Intl.Collator('en', { numeric: true }).compare,
  );
  const report = {
    method,
    settings: Object.fromEntries(SETTINGS_OF[method].map((name) => [name, settings[name]])),
    folds,
    messages: entries.length,
    leftOut,
    unreadable: found.filter((score) => score === null).length,
    ...measure(outcomes),
    accounts: accounts.map((account) => ({ account, ...measure(byAccount.get(account) ?? []) })),
  };
  return { report, scores };
}

async function scoreCorpus(
  entries: IndexEntry[],
  { method, folds, onProgress }: EvaluationRequest,
  settings: PaperSettings,
): Promise<Scores> {
  const newFilter = () => (method === 'default' ? new DefaultFilter() : new PaperFilter(method, settings));
  const showProgress = (scored: number) => onProgress?.(scored, entries.length);
  const parser = startParser();
  try {
    showProgress(0);
    const batches = readMessages(entries, parser);
    return await (folds === undefined
      ? scoreOnline(batches, newFilter(), showProgress)
      : scoreInFolds(batches, folds, newFilter, showProgress));
  } finally {
    await parser.close();
  }
}
