// Prints the figures in docs/measurements/life.md.
// Usage: npm run -s measure:life -- MODERN_GOOD MODERN_SPAM [--tuning]
import { HABITS } from '../../main/lab/life/options.ts';
import { figuresOf, lifeReportOf } from '../../main/lab/life/figures.ts';
import { play } from '../../main/lab/life/play.ts';
import { schedule } from '../../main/lab/life/post.ts';
import { READER } from '../../main/lab/today/compose.ts';
import { todaysMail } from '../../main/lab/today/today.ts';
import { parseMail } from '../../main/mail/parse-mail.ts';
import { shuffled } from '../support/learning-trials.ts';
import { withSameHeaders } from './modern-mail.ts';
import { printTable } from './table.ts';

const SEEDS = [1, 2, 3];
const [goodCorpus, spamCorpus, flag] = process.argv.slice(2);
const today = (seed) => todaysMail({ seed, heldOut: flag !== '--tuning' });

async function lettersOf(mail) {
  const letters = [];
  for (const { source, ...known } of mail) {
    const { fromAddress: sender } = (await parseMail(source)).summary;
    letters.push({ ...known, sender, account: READER.address, source: () => source });
  }
  return letters;
}

function rowOf(outcomes, days = 0) {
  const { spam, good, correctionsAWeek } = figuresOf(outcomes, days);
  const share = (count, { messages }) => (messages ? `${((100 * count) / messages).toFixed(1)}%` : '');
  return {
    Spam: spam.messages || '',
    Moved: share(spam.moved, spam),
    Unsure: share(spam.unsure, spam),
    Missed: share(spam.missed, spam),
    Good: good.messages || '',
    Junked: good.messages ? good.junked : '',
    'Asked about': share(good.unsure, good),
    ...(days ? { 'Corrections a week': correctionsAWeek.toFixed(1) } : {}),
  };
}

const byGenre = (outcomes) =>
  [...Map.groupBy(outcomes, ({ delivery }) => delivery.genre)]
    .sort(([a], [b]) => a.localeCompare(b))
    .map(([Mail, some]) => ({ Mail, ...rowOf(some) }));

async function printLives(title, mailFor) {
  for (const habit of HABITS) {
    const lives = [];
    for (const seed of SEEDS) lives.push(await play(schedule(await lettersOf(mailFor(seed))), habit));
    const reports = lives.map((life) => lifeReportOf(life, habit));
    const days = reports.reduce((sum, report) => sum + report.days, 0);
    const outcomes = lives.flat();
    const from = (isFirst) => outcomes.filter(({ delivery }) => delivery.firstContact === isFirst);
    const groups = { All: outcomes, 'First contacts': from(true), 'Known senders': from(false) };
    const firstMoves = reports.map(({ firstMoveOnDay }) => firstMoveOnDay).join(', ');
    printTable(
      `${title}: a person who ${habit}. Spam first moved on days ${firstMoves}`,
      Object.entries(groups).map(([Mail, some]) => ({ Mail, ...rowOf(some, days) })),
    );
    printTable('The same, by sort of mail', byGenre(outcomes));
  }
}

const notices = (await withSameHeaders(goodCorpus)).map((one) => ({ ...one, genre: 'real notices' }));
const spam = (await withSameHeaders(spamCorpus)).map((one) => ({ ...one, genre: 'real spam' }));
const isGood = ({ label }) => label === 'good';

await printLives('Model-written mail', today);
await printLives('With real spam and notices', (seed) =>
  shuffled([...today(seed).filter(isGood), ...notices, ...spam], seed),
);

// Half of the firms and half of the spam are in the mailbox at the start, and the rest comes on one day.
for (const [title, isInPast] of Object.entries({
  'Real mail, in an account whose spam is all real': isGood,
  'Real mail, in an account that also gets the model-written spam': () => true,
})) {
  const outcomes = [];
  for (const seed of SEEDS) {
    const firms = shuffled([...new Set(notices.map(({ firm }) => firm))], seed);
    for (const half of [0, 1]) {
      const real = [
        ...notices.map((one) => ({ ...one, isNew: firms.indexOf(one.firm) % 2 === half })),
        ...shuffled(spam, seed).map((one, at) => ({ ...one, isNew: at % 2 === half })),
      ];
      const letters = await lettersOf(
        shuffled([...today(seed).slice(0, 600).filter(isInPast), ...real], seed),
      );
      const deliveries = letters.map((letter, position) => ({
        ...letter,
        position,
        day: letter.isNew ? 0 : -1,
        folder: letter.isNew || letter.label === 'good' ? 'INBOX' : 'Junk',
      }));
      outcomes.push(...(await play(deliveries, 'reads')));
    }
  }
  printTable(title, byGenre(outcomes));
}
