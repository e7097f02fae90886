import { statSync } from 'node:fs';
import { join } from 'node:path';
import { reportOf } from '../../../../shared/problem.ts';
import { keychainAvailable } from '../../../accounts/keychain.ts';
import { providerOfHost } from '../../../accounts/providers.ts';
import type { Check, Finding, TrialPlan } from '../../../imap/server-trial.ts';
import type { Account } from '../../../store/accounts.ts';
import { withStoreCause } from '../../../store/store-problem.ts';
import { checkLogin } from '../actions/account-requests.ts';
import type { Context } from '../../context.ts';
import { explained } from '../explain.ts';
import { DATABASE_FILE } from '../../data-folder.ts';
import { withAccountLock } from '../../mailbox/account-lock.ts';

export type { Check, TrialPlan };

async function check(name: string, run: () => Finding | Promise<Finding>): Promise<Check> {
  try {
    return { name, ...(await run()) };
  } catch (error) {
    return { name, state: 'failed', detail: reportOf(withStoreCause(error)).code };
  }
}

function databaseFinding({ store, home }: Context): Finding {
  const { format, sound, bytes, messages, examples } = store.upkeep.health();
  const exposed =
    home !== null && process.platform !== 'win32' && statSync(join(home, DATABASE_FILE)).mode & 0o077;
  if (!sound) return { state: 'failed', detail: 'damaged-database' };
  const detail = `format ${format}, ${messages} messages, ${examples} examples, ${(bytes / 1e6).toFixed(1)} MB`;
  return exposed
    ? { state: 'note', detail: `${detail}; its file mode lets others read it` }
    : { state: 'ok', detail };
}

async function engineFinding(context: Context): Promise<Finding> {
  const source = Buffer.from(
    'Subject: 测试 test\r\nContent-Type: text/plain; charset=utf-8\r\n\r\n这是一封测试邮件。\r\n',
  );
  const [{ summary, digest }] = await context.parser.parse([source]);
  await explained(context, [{ task: '', key: '', digest, authentication: 'none' }]);
  if (summary.unreadable) return { state: 'failed', detail: 'a test message was unreadable' };
  const detail = 'reads and scores Chinese and English';
  return (await context.segmenter.cut([])).hasDictionary
    ? { state: 'ok', detail }
    : {
        state: 'note',
        detail: `${detail}; the segmenter did not load, so reasons name Chinese words roughly`,
      };
}

async function accountFinding(context: Context, account: Account): Promise<Finding> {
  const { can } = await checkLogin(context, account);
  const { store } = context;
  const facts = [
    providerOfHost(account.server.host)?.name ?? 'own server',
    account.server.security,
    `${account.login.kind} login`,
    Object.entries({ MOVE: can.move, UIDPLUS: can.expungeByUid, IDLE: can.idle })
      .map(([name, has]) => (has ? name : `no ${name}`))
      .join(', '),
    store.folders.withRole(account.id, 'junk')?.onServer ? 'has Junk' : 'no Junk yet',
    account.moving ? 'moves mail' : 'only reviews',
    `${store.messages.pendingMoveCount(account.id)} moves pending`,
    account.lastSyncAt ? `synced ${new Date(account.lastSyncAt).toISOString()}` : 'never synced',
  ];
  return { state: 'ok', detail: facts.join('; ') };
}

export interface Diagnosis {
  /** Of the accounts, only this one is checked. */
  accountId: number | null;
  /** Has that account's server tried on made-up mail, and hears first what will be written. */
  beforeTrial?: (plan: TrialPlan) => void;
}

/** The lock keeps a running Mailsift from taking the test folders for the person's. */
async function trialOf(
  context: Context,
  account: Account,
  announce: (plan: TrialPlan) => void,
): Promise<Check[]> {
  const { tryServer } = await import('../../../imap/server-trial.ts');
  const server = await context.connect(account);
  return withAccountLock(context.home, account.id, undefined, () =>
    tryServer(server, account.address, announce),
  ).finally(() => server.close());
}

export async function diagnose(context: Context, { accountId, beforeTrial }: Diagnosis): Promise<Check[]> {
  const checks = await Promise.all([
    check('keychain', async () =>
      (await keychainAvailable())
        ? { state: 'ok', detail: 'available' }
        : { state: 'note', detail: 'none: use a password command, or type passwords at each start' },
    ),
    check('database', () => databaseFinding(context)),
    check('model', () => engineFinding(context)),
    ...context.store.accounts
      .all()
      .flatMap((account, index) =>
        account.id === (accountId ?? account.id)
          ? check(`account ${index + 1}`, () => accountFinding(context, account))
          : [],
      ),
  ]);
  if (accountId === null || !beforeTrial || checks.at(-1)?.state === 'failed') return checks;
  return checks.concat(
    await trialOf(context, context.store.accounts.get(accountId), beforeTrial).catch((error: unknown) => ({
      name: 'trial',
      state: 'failed' as const,
      detail: reportOf(error).code,
    })),
  );
}
