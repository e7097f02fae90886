import type { Command } from 'commander';
import {
  type Choice,
  CHOICES,
  contactOf,
  type Leaving,
  type Subscription,
} from '../../../shared/subscriptions.ts';
import type { Engine } from '../../engine/engine.ts';
import { plain, print, printRows } from '../output.ts';
import { accountIdOf, counted, withEngine } from '../session.ts';
import { carryOut } from './corrections.ts';

const PURPOSES: Record<Choice, string> = {
  keep: 'Leave their bulk mail in the Inbox',
  later: 'Move their bulk mail, old and new, to a folder',
  stop: 'Do the same, and unsubscribe. The request itself cannot be undone',
};

async function subscriptionsOf(engine: Engine, account: string | undefined): Promise<Subscription[]> {
  const accountId = await accountIdOf(engine, account);
  return (await engine.requests.subscriptions({ accountId, limit: Number.MAX_SAFE_INTEGER })).rows;
}

function describe(leaving: Leaving): string {
  if (leaving.state === 'sent')
    return `asked ${contactOf(leaving)} to unsubscribe you. That request cannot be undone.`;
  if (leaving.state === 'none') return 'not unsubscribed, since its mail shows no safe way to.';
  return `not unsubscribed yet. To finish, open ${leaving.address}`;
}

async function choose(
  engine: Engine,
  choice: Choice,
  typed: string[],
  account: string | undefined,
): Promise<void> {
  const { senderPatterns } = await import('../../engine/policy/sender-patterns.ts');
  const bySender = Map.groupBy(await subscriptionsOf(engine, account), ({ sender }) => sender);
  const senders = [
    ...new Set(typed.flatMap((text) => (bySender.has(text) ? text : senderPatterns(text)))),
  ].flatMap((sender) => {
    const found = bySender.get(sender);
    if (!found)
      throw new Error(`There is no bulk mail from ${sender}. "mailsift subscriptions" lists the senders.`);
    return found;
  });
  const { moved } = await engine.requests.choose({ senders, choice });
  await carryOut(engine);
  print(
    `Chose "${choice}" for ${counted(senders.length, 'sender')}, which moves ${counted(moved, 'message')}.`,
  );
  const leavings = choice === 'stop' ? await engine.requests.leave({ senders }) : [];
  leavings.forEach((leaving, at) => print(plain(`${senders[at].sender}: ${describe(leaving)}`)));
}

export function registerSubscriptions(program: Command): void {
  const subscriptions = program
    .command('subscriptions')
    .description('See who sends newsletters and promotions, and keep, put off or stop them');

  subscriptions
    .command('list', { isDefault: true })
    .description('List the senders, with the most unread mail first')
    .option('--json', 'one JSON object a line')
    .option('--account <address>', 'only this account')
    .action(({ json, account }: { json?: boolean; account?: string }) =>
      withEngine(async (engine) => {
        const rows = (await subscriptionsOf(engine, account)).map(
          ({ accountId: _id, firstAt, latestAt, leaving, ...row }) => ({
            ...row,
            first: new Date(firstAt).toISOString(),
            latest: new Date(latestAt).toISOString(),
            unsubscribe: leaving?.state ?? null,
          }),
        );
        printRows(rows, json, ({ sender, name, account, messages, unread, latest, choice, sinceStop }) => [
          sender,
          name,
          account,
          counted(messages, 'message'),
          `${unread} unread`,
          latest.slice(0, 10),
          sinceStop > 0 ? `stop, but sent ${sinceStop} more` : (choice ?? 'undecided'),
        ]);
      }),
    );

  for (const choice of CHOICES) {
    subscriptions
      .command(choice)
      .description(PURPOSES[choice])
      .argument('<senders...>', 'their addresses')
      .option('--account <address>', 'for this account only')
      .action((senders: string[], { account }: { account?: string }) =>
        withEngine((engine) => choose(engine, choice, senders, account)),
      );
  }
}
