import type { Command } from 'commander';
import type { Lesson } from '../../../shared/lessons.ts';
import { print, printRows } from '../output.ts';
import { accountIdOf, counted, wholeNumber, withEngine } from '../session.ts';
import { carryOut } from './corrections.ts';

function describe({ cause, folder, spam, good }: Lesson): string {
  const count = spam + good;
  const causes: Record<Lesson['cause'], string> = {
    found: folder ? `from ${folder}, when it was first read` : 'from a folder on another computer',
    kept: 'answered, or left where they lay',
    moved: 'moved in another client',
    keyword: 'flagged as junk or not junk in another client',
    marked: 'marked by you',
    'marked-elsewhere': 'marked by you in another Mailsift',
    imported: 'from files',
    role: `to unlearn, since ${folder} has lost its role`,
  };
  return `${count} ${causes[cause]}`;
}

export function registerLessons(program: Command): void {
  const lessons = program.command('lessons').description('See what has been learnt and why, and forget it');

  lessons
    .command('list', { isDefault: true })
    .option('--json', 'one JSON object a line')
    .option('--account <address>', 'only this account')
    .action(({ json, account }: { json?: boolean; account?: string }) =>
      withEngine(async (engine) => {
        const listed = await engine.requests.lessons({ accountId: await accountIdOf(engine, account) });
        const rows = listed.map(({ task, at, ...lesson }, index) => ({
          ...lesson,
          account: task.includes('@') ? task : null,
          date: new Date(at).toISOString(),
          count: lesson.spam + lesson.good,
          description: describe(listed[index]),
        }));
        printRows(rows, json, ({ id, date, account, state, description, spam, good }) => [
          id,
          date,
          account ?? 'all accounts',
          state,
          description,
          `${spam} spam, ${good} good`,
        ]);
      }),
    );

  lessons
    .command('show')
    .description("List a lesson's messages")
    .argument('<id>')
    .option('--json', 'one JSON object a line')
    .action((id: string, { json }: { json?: boolean }) =>
      withEngine(async (engine) => {
        const messages = await engine.requests.lessonMessages({
          id: wholeNumber('A lesson', id),
          offset: 0,
          limit: Infinity,
        });
        const rows = messages.map(({ label, fromAddress, subject, receivedAt }) => ({
          label,
          from: fromAddress,
          subject,
          date: new Date(receivedAt).toISOString(),
        }));
        printRows(rows, json, ({ label, date, from, subject }) => [
          label,
          date,
          from,
          subject ?? '(text forgotten)',
        ]);
      }),
    );

  for (const [name, description, done] of [
    ['forget', 'Forget a lesson, or refuse one that waits; "mailsift undo" reverses it', 'Forgot'],
    ['learn', 'Learn a lesson that waits, or was forgotten', 'Learnt'],
  ]) {
    lessons
      .command(name)
      .description(description)
      .argument('<id>')
      .action((typed: string) =>
        withEngine(async (engine) => {
          const id = wholeNumber('A lesson', typed);
          const { count, returned } = await engine.requests.answerLesson({ id, learn: name === 'learn' });
          const isDone = await carryOut(engine);
          print(
            count === 0
              ? `Lesson ${id} is as it was.`
              : `${done} lesson ${id}, of ${counted(count, 'message')}.`,
          );
          if (returned > 0)
            print(
              `${counted(returned, 'message')} that it had sent to Junk ${isDone ? 'came' : 'will come'} back.`,
            );
        }),
      );
  }
}
