import { type Command, Option } from 'commander';
import type { Basis } from '../../../shared/basis.ts';
import { type Kind, KINDS } from '../../../shared/kinds.ts';
import type { Verdict } from '../../../shared/mail.ts';
import type { ActivityEntry } from '../../../shared/review.ts';
import { belongsTo } from '../../../shared/views.ts';
import { plain, print, printJson, printRows } from '../output.ts';
import { accountIdOf, wholeNumber, withEngine } from '../session.ts';

const BASES: Record<Basis, string> = {
  model: 'its score',
  correction: 'your correction',
  'other-client': 'what was done with it in another mail client',
  'allowed-sender': 'an allowed sender',
  'blocked-sender': 'a blocked sender',
  'vouched-sender': "its score and your having marked the sender's mail good",
  correspondent: 'its score and your having written to the sender',
  'own-thread': 'its score and its being a reply in your own thread',
  impostor: 'signs of an impostor',
  unreadable: 'its being unreadable',
  'too-little-learnt': 'there being too little to learn from yet',
  unfamiliar: 'its being unlike any good mail seen so far',
  'known-sender': 'an authenticated sender whose mail has always been good',
  'like-correction': 'a near-identical message that you corrected',
};

const SPAM_SHOWN = 3;

const percent = (share: number) => `${(100 * share).toFixed(1)}%`;

export function printEntries(entries: ActivityEntry[], json = false): void {
  const rows = entries.map(({ at, fromAddress, ...entry }) => ({
    ...entry,
    date: new Date(at).toISOString(),
    from: fromAddress,
  }));
  printRows(rows, json, ({ id, date, account, cause, fromFolder, toFolder, state, from, subject }) => {
    const route = fromFolder === toFolder ? fromFolder : `${fromFolder} -> ${toFolder}`;
    return [id, date, account, cause, route, state, from, subject];
  });
}

interface ListOptions {
  json?: boolean;
  account?: string;
}

export function registerListing(program: Command): void {
  program
    .command('list')
    .description('List every message now in an Inbox or Junk, newest first')
    .option('--json', 'one JSON object a line')
    .option('--account <address>', 'only this account')
    .addOption(new Option('--verdict <verdict>', 'only this verdict').choices(['spam', 'unsure', 'good']))
    .addOption(new Option('--kind <kind>', 'only this kind').choices(KINDS))
    .option('--rescue', 'only mail in Junk that may be good')
    .action((options: ListOptions & { verdict?: Verdict; kind?: Kind; rescue?: boolean }) =>
      withEngine(async (engine) => {
        const rows = (await engine.listAll(await accountIdOf(engine, options.account)))
          .filter(
            ({ verdict, kind, score, inJunk, likelyMistake }) =>
              (options.verdict ?? verdict) === verdict &&
              (options.kind ?? kind) === kind &&
              (!options.rescue || belongsTo('rescue', { verdict, score, inJunk, likelyMistake })),
          )
          .map((row) => ({
            id: row.id,
            account: row.account,
            folder: row.serverFolder,
            uid: row.uid,
            from: row.fromAddress,
            fromName: row.fromName,
            subject: row.subject,
            score: row.score,
            verdict: row.verdict,
            basis: row.basis,
            kind: row.kind,
            firstContact: row.firstContact,
            warnings: row.warnings,
            category: row.category,
            date: new Date(row.receivedAt).toISOString(),
            movingTo: row.folder === row.serverFolder ? null : row.folder,
          }));
        printRows(rows, options.json, (row) => [
          row.id,
          row.verdict,
          row.score.toFixed(2),
          row.account,
          row.folder,
          row.from,
          row.subject,
        ]);
      }),
    );

  program
    .command('why')
    .description('Give the reasons for a verdict')
    .argument('<id>')
    .option('--json', 'as JSON')
    .action((id: string, { json }: { json?: boolean }) =>
      withEngine(async (engine) => {
        const detail = await engine.requests.message({ id: wholeNumber('A message id', id) });
        const { groundsOf, warningText } = await import('../../../shared/grounds.ts');
        const { row, explanation, likeSpam } = detail;
        const grounds = groundsOf(detail);
        const { probability, reasons, fromOtherAccounts } = explanation;
        const { subject, fromAddress: from, score, verdict, basis, warnings } = row;
        if (json)
          return printJson({
            id: row.id,
            from,
            subject,
            score,
            verdict,
            basis,
            probability,
            warnings,
            grounds: grounds.map(({ text }) => text),
            likeSpam: likeSpam.examples.map(({ fromAddress, subject }) => ({ from: fromAddress, subject })),
            reasons,
            fromOtherAccounts,
          });
        print(plain(from ? `${subject} (from ${from})` : subject));
        const chance =
          basis === 'impostor' ? '' : ` Score ${score.toFixed(2)}; chance of spam ${percent(probability)}.`;
        print(`Verdict: ${verdict}, by ${BASES[basis]}.${chance}`);
        for (const warning of warnings) print(plain(warningText(warning)));
        for (const { about, text } of grounds) {
          print(text);
          const alike = about === 'like-spam' ? likeSpam.examples.slice(0, SPAM_SHOWN) : [];
          for (const spam of alike) print(`  ${plain(`${spam.subject} (from ${spam.fromAddress})`)}`);
        }
        printRows(reasons, false, ({ weight, kind, text }) => [
          `${weight > 0 ? '+' : ''}${weight.toFixed(3)}`,
          weight > 0 ? 'spam' : 'good',
          kind,
          text,
        ]);
      }),
    );

  program
    .command('log')
    .description('List moves and corrections with their causes, newest first')
    .option('--json', 'one JSON object a line')
    .option('--account <address>', 'only this account')
    .option('--limit <count>', 'only the newest entries')
    .action((options: ListOptions & { limit?: string }) =>
      withEngine(async (engine) => {
        const limit =
          options.limit === undefined ? Number.MAX_SAFE_INTEGER : wholeNumber('--limit', options.limit);
        const { entries } = await engine.requests.activity({
          accountId: await accountIdOf(engine, options.account),
          offset: 0,
          limit,
        });
        printEntries(entries, options.json);
      }),
    );
}
