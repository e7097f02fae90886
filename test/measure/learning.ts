// Prints the figures in docs/measurements/learning.md. Usage: npm run -s measure:learning -- CORPUS...
import { basename } from 'node:path';
import { readIndex } from '../../main/lab/corpus-index.ts';
import { readMessages } from '../../main/lab/corpus.ts';
import { startParser } from '../../main/engine/workers/parsing/parser.ts';
import { TRIALS } from './learning-tables.ts';
import { printTable } from './table.ts';

const corpora = new Map();
const parser = startParser();
for (const path of process.argv.slice(2)) {
  const messages = [];
  for await (const batch of readMessages(await readIndex(path), parser)) {
    for (const { question, label, unreadable } of batch) {
      if (!unreadable) messages.push({ task: question.account, digest: question.digest, label });
    }
  }
  corpora.set(basename(path), messages);
}
await parser.close();

for (const [title, trial] of Object.entries(TRIALS)) {
  const rows = [...corpora].flatMap(([corpus, messages]) =>
    trial(messages).map((row) => ({ Corpus: corpus, ...row })),
  );
  printTable(title, rows);
}
