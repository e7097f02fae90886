import type { Basis } from '../../../../shared/basis.ts';
import type { Kind } from '../../../../shared/kinds.ts';
import type { Extras, ParsedMail, UnreadableCause, Verdict } from '../../../../shared/mail.ts';
import { type Explanation, IMPORTED_TASK } from '../../../../shared/model.ts';
import type { Warning } from '../../../../shared/warnings.ts';
import { authenticationOf } from '../../../mail/authentication.ts';
import { withVerdictHeader } from '../../../mail/verdict-header.ts';
import { overlapping } from '../../batches.ts';
import type { Context } from '../../context.ts';
import { explained } from '../explain.ts';
import { kindOf } from '../../learner/kinds.ts';
import { standingsOf } from '../../learner/senders.ts';
import { Lookout } from '../../learner/warnings.ts';
import { decide } from '../../policy/verdicts.ts';
import { type FilePlace, parsedFiles, type ParsedInFile } from '../../workers/parsing/parsed-files.ts';

/** Enough that parsing goes on while the Chinese dictionary is loaded. */
const JUDGED_AT_ONCE = 24;
const NO_REASONS: Explanation = { probability: 0.5, reasons: [], fromOtherAccounts: 0 };

export interface ClassifyOptions {
  /** Whose taste decides. Without it: the account that the message is addressed to, or the one that knows most. */
  account?: string;
  explain?: boolean;
}

export interface Classification extends Partial<Explanation> {
  from: string;
  subject: string;
  score: number;
  verdict: Verdict;
  basis: Basis;
  /** Given with the reasons. */
  kind?: Kind;
  warnings: Warning[];
  whyUnreadable?: UnreadableCause;
}

export type FileResult = FilePlace & (Classification | { error: string });

function classifier(context: Context, { account, explain }: ClassifyOptions) {
  const { store, model, parser } = context;
  parser.warmUp();
  const tasks = store.examples
    .tasks()
    .sort((a, b) => Number(a === IMPORTED_TASK) - Number(b === IMPORTED_TASK));
  const fallback = account ?? tasks.at(0) ?? IMPORTED_TASK;
  const servers = new Map([...tasks, fallback].map((task) => [task, store.accounts.ownServers(task)]));
  const learnt = model.learn();
  learnt.catch(() => {});

  // Only a choice between accounts calls for the recipients.
  const recipients: Extras = account === undefined && servers.size > 1 ? ['recipients'] : [];
  const extras: Extras = explain ? [...recipients, 'finding'] : recipients;

  const lookout = new Lookout(store);

  async function classify(messages: ParsedMail[]): Promise<Classification[]> {
    const mail = messages.map(({ summary, digest }) => {
      const task = account ?? summary.recipients.find((address) => servers.has(address)) ?? fallback;
      return {
        task,
        key: '',
        digest,
        authentication: authenticationOf(summary.claims, servers.get(task) ?? []).result,
      };
    });
    // The model is still loading in its own thread.
    const warnings = lookout.warningsOf(
      messages.map(({ summary }, index) => ({ ...summary, ...mail[index] })),
    );
    await learnt;
    const judgements = await (explain
      ? explained(context, mail)
      : model.ask((learner) => learner.judge(mail)));
    const standings = standingsOf(
      store,
      messages.map(({ summary: { fromAddress, references } }, index) => ({
        ...mail[index],
        fromAddress,
        refs: references.join(' '),
      })),
    );
    return messages.map(
      ({ summary: { fromAddress, subject, unreadable, whyUnreadable, finding = 'personal' } }, index) => {
        const { score, verdict, override, closeCall: _closeCall, ...explanation } = judgements[index];
        const { task, authentication } = mail[index];
        const circumstances = {
          ruling: null,
          ruledBy: null,
          standing: standings[index],
          unreadable,
          authentication,
          warned: warnings[index].length > 0,
        };
        return {
          from: fromAddress,
          subject,
          whyUnreadable,
          kind: explain ? kindOf(store, { task, sender: fromAddress, fingerprint: '', finding }) : undefined,
          warnings: warnings[index],
          ...decide(circumstances, { score, verdict, override }),
          ...(unreadable && explain ? NO_REASONS : explanation),
        };
      },
    );
  }
  return { extras, classify };
}

export async function addVerdictHeader(
  context: Context,
  source: Buffer,
  options: ClassifyOptions,
): Promise<Buffer> {
  const { extras, classify } = classifier(context, options);
  const [{ verdict, score }] = await classify(await context.parser.parse([source], extras, 'attachments'));
  return withVerdictHeader(source, `${verdict}; score=${score.toFixed(3)}`);
}

/** Reports a result for each message, in order, while later files are still being parsed. */
export async function classifyFiles(
  context: Context,
  paths: string[],
  options: ClassifyOptions,
  onResults: (results: FileResult[]) => void,
): Promise<void> {
  const { extras, classify } = classifier(context, options);
  async function resultsOf(batch: ParsedInFile[]): Promise<FileResult[]> {
    const classified = await classify(batch.flatMap((item) => ('mail' in item ? [item.mail] : [])));
    let next = 0;
    return batch.map((item) =>
      'mail' in item ? { file: item.file, index: item.index, ...classified[next++] } : item,
    );
  }

  let told = Promise.resolve();
  const tellInTurn = (batch: ParsedInFile[]) =>
    (told = Promise.all([resultsOf(batch), told]).then(([results]) => onResults(results)));
  await Array.fromAsync(overlapping(parsedFiles(context.parser, paths, extras), JUDGED_AT_ONCE, tellInTurn));
}
