import { type Command, Option } from 'commander';
import type { Caution } from '../../../shared/model.ts';
import { plain, print, printRows } from '../output.ts';
import { accountIdOf, withEngine } from '../session.ts';

function registerSenders(program: Command): void {
  const senders = program
    .command('senders')
    .description('See and change the rule in force for each sender and domain');

  senders
    .command('list', { isDefault: true })
    .option('--json', 'one JSON object a line')
    .action(({ json }: { json?: boolean }) =>
      withEngine(async (engine) => {
        const addresses = new Map((await engine.accounts()).map(({ id, address }) => [id, address]));
        const rules = (await engine.requests.senders()).map(({ accountId, ...rule }) => ({
          ...rule,
          account: addresses.get(accountId ?? 0) ?? null,
        }));
        printRows(rules, json, ({ id, kind, pattern, account, origin }) => [
          id,
          kind,
          pattern,
          account ?? 'all accounts',
          origin,
        ]);
      }),
    );

  for (const [kind, done] of [
    ['allow', 'Allowed'],
    ['block', 'Blocked'],
    ['own', 'Took as your own'],
  ] as const) {
    senders
      .command(kind)
      .argument('<sender>', 'an address or a domain, or several apart by commas')
      .option('--account <address>', 'for this account only')
      .action((pattern: string, { account }: { account?: string }) =>
        withEngine(async (engine) => {
          const { subject } = await engine.requests.addSender({
            accountId: await accountIdOf(engine, account),
            pattern,
            kind,
          });
          await engine.judgeAgain();
          print(plain(`${done} ${subject} for ${account ?? 'all accounts'}.`));
        }),
      );
  }

  senders
    .command('remove')
    .argument('<sender>', "an address, a domain, or a rule's id")
    .option('--account <address>', 'from this account only')
    .action((sender: string, { account }: { account?: string }) =>
      withEngine(async (engine) => {
        const accountId = await accountIdOf(engine, account);
        const rules = (await engine.requests.senders()).filter(
          (rule) =>
            [rule.pattern, rule.spelling, String(rule.id)].includes(sender.toLowerCase()) &&
            (accountId === null || rule.accountId === accountId),
        );
        if (rules.length === 0) throw new Error(`There is no rule for ${sender}.`);
        for (const { id } of rules) await engine.requests.removeSender({ id });
        await engine.judgeAgain();
        print(plain(`Removed ${rules[0].pattern}.`));
        const earned = (await engine.requests.senders()).find(
          (rule) => rule.pattern === rules[0].pattern && rule.origin !== 'manual',
        );
        if (earned && rules.some(({ origin }) => origin === 'manual'))
          print(
            `What it had earned stands again (${earned.kind}, ${earned.origin}). Remove it once more to end that.`,
          );
      }),
    );
}

export function registerPreferences(program: Command): void {
  registerSenders(program);

  program
    .command('settings')
    .description('Show or change how mail is judged')
    .addOption(
      new Option('--caution <level>', 'how readily mail is called spam; normal means balanced').choices([
        'careful',
        'balanced',
        'normal',
        'eager',
      ]),
    )
    .addOption(
      new Option('--sharing <on|off>', 'whether accounts learn from each other').choices(['on', 'off']),
    )
    .action((options: { caution?: Caution | 'balanced'; sharing?: string }) =>
      withEngine(async (engine) => {
        await engine.requests.updateSettings({
          caution: options.caution === 'balanced' ? 'normal' : options.caution,
          sharing: options.sharing ? options.sharing === 'on' : undefined,
        });
        await engine.judgeAgain();
        const { caution, sharing } = (await engine.requests.overview()).settings;
        print(`caution\t${caution === 'normal' ? 'balanced' : caution}\nsharing\t${sharing ? 'on' : 'off'}`);
      }),
    );
}
