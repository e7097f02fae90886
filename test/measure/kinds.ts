// Prints the figures in docs/measurements/kinds.md. Usage: npm run -s measure:kinds -- CORPUS...
import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { seededRandom } from '../../main/classifier/random.ts';
import { LocalLearner } from '../../main/engine/learner/local-learner.ts';
import { readIndex } from '../../main/lab/corpus-index.ts';
import { todaysMail } from '../../main/lab/today/today.ts';
import { findKind } from '../../main/mail/kinds/kind.ts';
import { parseMail } from '../../main/mail/parse-mail.ts';
import { kindOfFinding, KINDS } from '../../shared/kinds.ts';
import { ALERTS, CHINESE_RECEIPTS, PROMOTIONS, RECEIPTS, shopLetters } from '../support/shop-mail.ts';
import { printTable } from './table.ts';

const [EXAMPLES, NEXT, UNLABELLED, DRAWS] = [10, 30, 350, 10];

const percent = (part, whole) => `${((100 * part) / whole).toFixed(1)}%`;
const headerOf = ({ headers }, wanted) => headers.find(([name]) => name === wanted)?.[1] ?? '';

async function digestsOf(mail) {
  const digests = [];
  for (const { source } of mail) digests.push((await parseMail(Buffer.from(source), [])).digest);
  return digests;
}

const sets = new Map();
const lists = new Map();
for (const path of process.argv.slice(2)) {
  const good = (await readIndex(path)).filter(({ label }) => label === 'good');
  const digests = await digestsOf(good.map(({ path }) => ({ source: readFileSync(path) })));
  sets.set(basename(path), digests);
  const byList = [...Map.groupBy(digests, (digest) => headerOf(digest, 'list-id'))].filter(
    ([id, mail]) => id && mail.length > 400,
  );
  for (const [id, mail] of byList)
    lists.set(`The list ${/<(.*)>/.exec(id)[1]} in ${basename(path)}`, [
      mail,
      digests.filter((one) => !mail.includes(one)),
    ]);
}
const today = {};
const good = todaysMail({ seed: 1, heldOut: true }).filter(({ label }) => label === 'good');
for (const [kind, mail] of Map.groupBy(good, ({ kind }) => kind))
  sets.set(`Today, held out: ${kind}`, (today[kind] = await digestsOf(mail)));

printTable(
  'Kinds',
  [...sets].map(([name, digests]) => {
    const kinds = Map.groupBy(digests, (digest) => kindOfFinding(findKind(digest)));
    const shares = KINDS.map((kind) => [kind, percent(kinds.get(kind)?.length ?? 0, digests.length)]);
    return { 'Good mail': name, Messages: digests.length, ...Object.fromEntries(shares) };
  }),
);

function categoryTrial(members, others) {
  const counts = { filed: 0, misfiled: 0, others: 0 };
  const mailOf = (digest) => ({ task: 'a', key: '', digest: JSON.stringify(digest), authentication: 'pass' });
  for (let draw = 1; draw <= DRAWS; draw++) {
    const random = seededRandom(draw);
    const shuffled = (digests) =>
      digests
        .map((digest) => [random(), mailOf(digest)])
        .sort(([a], [b]) => a - b)
        .map(([, mail]) => mail);
    const [inside, outside] = [shuffled(members), shuffled(others)];
    const learner = new LocalLearner();
    learner.learnCategories('a', [
      ...inside.splice(0, EXAMPLES).map((mail) => ({ ...mail, category: 'c' })),
      ...[...inside.splice(0, NEXT), ...outside.splice(0, UNLABELLED)].map((mail) => ({
        ...mail,
        category: null,
      })),
    ]);
    const filed = (mail) => mail.filter((one) => learner.suggestCategory(one)).length;
    counts.filed += filed(inside.slice(0, NEXT));
    counts.misfiled += filed(outside);
    counts.others += outside.length;
  }
  return { Filed: percent(counts.filed, DRAWS * NEXT), Misfiled: percent(counts.misfiled, counts.others) };
}

const people = [...today.personal, ...today.list];
const [receipts, chinese, promotions, alerts] = [
  await digestsOf(shopLetters(RECEIPTS, 120)),
  await digestsOf(shopLetters(CHINESE_RECEIPTS, 120)),
  await digestsOf(shopLetters(PROMOTIONS, 120, { leaving: 'oneClick' })),
  await digestsOf(shopLetters(ALERTS, 42)),
];
const categories = new Map([
  ['Receipts from 12 shops', [receipts, [...people, ...promotions, ...alerts]]],
  ['Chinese receipts from 6 shops', [chinese, [...people, ...promotions, ...alerts]]],
  ['Promotions from 8 shops', [promotions, [...people, ...receipts, ...alerts]]],
  ['Today, held out: bulk', [today.bulk, [...people, ...today.transaction]]],
  ['Today, held out: transaction', [today.transaction, [...people, ...today.bulk]]],
  ...lists,
]);
printTable(
  'Categories',
  [...categories].map(([name, sides]) => ({ Category: name, ...categoryTrial(...sides) })),
);
