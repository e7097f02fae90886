// Prints the figures in docs/measurements/learning.md. Usage: npm run -s measure:learning -- CORPUS...
import { basename } from 'node:path';
import { readIndex } from '../../main/lab/corpus-index.ts';
import { readMessages } from '../../main/lab/corpus.ts';
import { startParser } from '../../main/engine/workers/parsing/parser.ts';
import { TRIALS } from './learning-tables.ts';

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
  const columns = Object.keys(rows[0]);
  const lines = [columns, columns.map(() => '---'), ...rows.map(Object.values)];
  console.log(`## ${title}\n\n${lines.map((cells) => `| ${cells.join(' | ')} |`).join('\n')}\n`);
}
