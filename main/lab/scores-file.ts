import { appendFile, writeFile } from 'node:fs/promises';
import { fileFailure } from '../../shared/file-failure.ts';

/** Finds out before a long run whether its scores can be saved, and leaves earlier scores in place. */
export async function checkScoresFile(path: string): Promise<void> {
  await appendFile(path, '').catch(refuse);
}

/** One a line, with every digit needed to read the same number back. */
export async function writeScores(path: string, scores: number[]): Promise<void> {
  await writeFile(path, scores.map((score) => `${score}\n`).join('')).catch(refuse);
}

function refuse(cause: unknown): never {
  throw new Error(`Cannot write the scores: ${fileFailure(cause)}`, { cause });
}
