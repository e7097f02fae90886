// Prints the figures in docs/impostors.md. Usage: npm run -s measure:warnings -- CORPUS...
import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { openMemoryEngine } from '../../main/engine/engine.ts';
import { addMemoryAccount } from '../../main/engine/sample/memory-account.ts';
import { MemoryMailbox } from '../../main/engine/sample/memory-server.ts';
import { readIndex } from '../../main/lab/corpus-index.ts';
import { openStore } from '../../main/store/store.ts';
import { printTable } from './table.ts';

const [ADDRESS, FIRST_SYNC] = ['robin@example.org', 5000];

const corpora = process.argv.slice(2);
const mail = [];
for (const corpus of corpora) mail.push(...(await readIndex(corpus)).map((entry) => ({ ...entry, corpus })));

const [store, mailbox] = [openStore(null), new MemoryMailbox(['INBOX', 'Junk'])];
const accountId = await addMemoryAccount(store, ADDRESS, mailbox, { moving: false });
const engine = openMemoryEngine(store, new Map([[ADDRESS, mailbox]]));
// No two messages arrive in the same millisecond, so the time tells which one a row is.
const start = Date.now() - mail.length;
for (const [at, { label, path }] of mail.entries()) {
  const folder = at < FIRST_SYNC && label === 'spam' ? 'Junk' : 'INBOX';
  mailbox.deliver(folder, { source: readFileSync(path), flags: 0, receivedAt: start + at });
  if (at !== FIRST_SYNC - 1 && at !== mail.length - 1) continue;
  const [failure] = (await engine.sync([accountId], 'sort')).values();
  if (failure) throw new Error(failure.message);
}
const warned = (await engine.listAll(accountId))
  .filter(({ warnings }) => warnings.length > 0)
  .map(({ receivedAt, warnings }) => ({ ...mail[receivedAt - start], warnings }));
await engine.close();

const count = (among, corpus, label) =>
  among.filter((one) => one.corpus === corpus && one.label === label).length;
printTable(
  'Warnings',
  corpora.map((corpus) => ({
    Corpus: basename(corpus),
    Good: count(mail, corpus, 'good'),
    'Good, warned of': count(warned, corpus, 'good'),
    Spam: count(mail, corpus, 'spam'),
    'Spam, warned of': count(warned, corpus, 'spam'),
  })),
);
for (const { label, path, warnings } of warned) if (label === 'good') console.log(basename(path), warnings);
