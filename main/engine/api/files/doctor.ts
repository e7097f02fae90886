import { statSync } from 'node:fs';
import { join } from 'node:path';
import { reportOf } from '../../../../shared/problem.ts';
import { keychainAvailable } from '../../../accounts/keychain.ts';
import { providerOfHost } from '../../../accounts/providers.ts';
import type { Account } from '../../../store/accounts.ts';
import { withStoreCause } from '../../../store/store-problem.ts';
import { checkLogin } from '../actions/account-requests.ts';
import type { Context } from '../../context.ts';
import { DATABASE_FILE } from '../../data-folder.ts';

/** It names no address, host, path or folder, and quotes no server, so it is safe to publish. */
export interface Check {
  name: string;
  state: 'ok' | 'note' | 'failed';
  detail: string;
}

type Finding = Omit<Check, 'name'>;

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
  await context.model.ask((learner) =>
    learner.explain([{ task: '', key: '', digest, authentication: 'none' }]),
  );
  return summary.unreadable
    ? { state: 'failed', detail: 'a test message was unreadable' }
    : { state: 'ok', detail: 'reads and scores Chinese and English' };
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

export function diagnose(context: Context): Promise<Check[]> {
  return Promise.all([
    check('keychain', async () =>
      (await keychainAvailable())
        ? { state: 'ok', detail: 'available' }
        : { state: 'note', detail: 'none: use a password command, or type passwords at each start' },
    ),
    check('database', () => databaseFinding(context)),
    check('model', () => engineFinding(context)),
    ...context.store.accounts
      .all()
      .map((account, index) => check(`account ${index + 1}`, () => accountFinding(context, account))),
  ]);
}
