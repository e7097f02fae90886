import { readFileSync } from 'node:fs';
import { startParser } from '../../engine/workers/parsing/parser.ts';
import { readIndex, type IndexEntry } from '../corpus-index.ts';
import { readMessages } from '../corpus.ts';
import { lifeReportOf, type LifeReport } from './figures.ts';
import type { Habit } from './options.ts';
import { play } from './play.ts';
import { schedule, type Letter } from './post.ts';

async function lettersOf(entries: IndexEntry[]): Promise<Letter[]> {
  const accounts = [...new Set(entries.map(({ account }) => account))];
  const letters: Letter[] = [];
  const parser = startParser();
  try {
    for await (const batch of readMessages(entries, parser)) {
      for (const { question, label, sender } of batch) {
        const account = `reader${accounts.indexOf(question.account) + 1}@corpus.invalid`;
        letters.push({ label, sender, account, source: () => readFileSync(entries[question.position].path) });
      }
    }
    return letters;
  } finally {
    await parser.close();
  }
}

/** Plays a corpus as weeks of use. No data folder is opened. */
export async function tryLife(
  corpus: string,
  habit: Habit,
  onDay?: (played: number, days: number) => void,
): Promise<LifeReport> {
  const letters = await lettersOf(await readIndex(corpus));
  return lifeReportOf(await play(schedule(letters), habit, onDay), habit);
}
