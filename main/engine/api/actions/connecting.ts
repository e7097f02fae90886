import type { LoginChange, Secret, ServerSettings } from '../../../../shared/accounts.ts';
import type { EngineRequests } from '../../../../shared/channels.ts';
import { PREFIX_BYTES } from '../../../../shared/mail.ts';
import { isOutage, Problem, reportOf } from '../../../../shared/problem.ts';
import type { Credentials, Proposal } from '../../../accounts/credentials.ts';
import { withEitherEncryption } from '../../../accounts/encryption.ts';
import { fingerprintOf } from '../../../mail/fingerprint.ts';
import type { Context, Identity } from '../../context.ts';
import { deriveSenders } from '../../learner/senders.ts';
import { withAccountLock } from '../../mailbox/account-lock.ts';
import { folderFor, recordFolders } from '../../mailbox/folders.ts';
import type { Supervisor } from '../../mailbox/supervisor.ts';
import type { Handlers } from '../handlers.ts';
import { accountAddress, checkLogin } from './account-requests.ts';

export type ConnectingRequests = Pick<EngineRequests, 'addAccount' | 'signIn' | 'cancelLogin'>;

const alike = (one: string, other: string) => one.toLowerCase() === other.toLowerCase();
const namesOf = ({ address, server }: Identity) =>
  [address, server.user].map((name) => name.split('@')[0].toLowerCase());
const shareName = (one: Identity, other: Identity) =>
  namesOf(one).some((name) => namesOf(other).includes(name));
const machineOf = ({ host }: ServerSettings) => (['127.0.0.1', '::1'].includes(host) ? 'localhost' : host);
const sameUser = (one: ServerSettings, other: ServerSettings) =>
  alike(machineOf(one), machineOf(other)) && alike(one.user, other.user);

/** A pinned certificate, a token and a password command were each given for one host, and do not follow to another. */
function changed({ address, server, login }: Identity, change: LoginChange): Identity {
  const sameHost = alike(server.host, change.server?.host ?? server.host);
  const fingerprint = change.server?.fingerprint ?? (sameHost ? server.fingerprint : undefined);
  return {
    address: change.address === undefined ? address : accountAddress(change.address),
    server: { ...server, ...change.server, fingerprint: fingerprint || undefined },
    login: change.login ?? (sameHost ? login : { kind: 'password' }),
  };
}

/** Nothing about an account is saved or replaced until a login with it has worked. */
export function connectingRequests(
  context: Context,
  supervisor: Supervisor,
  credentials: Credentials | null,
): Handlers<ConnectingRequests> {
  const { store } = context;

  function propose(identity: Identity, password: string | undefined): Promise<Proposal> {
    if (!credentials) throw new Problem('bad-input/in-sample');
    return credentials.propose(identity, password);
  }

  function tryOut(wanted: Identity, proposal: Proposal) {
    return withEitherEncryption(wanted.server, async (server) => {
      proposal.stopIfCancelled();
      const identity = { ...wanted, server };
      return { identity, ...(await checkLogin(context, identity, proposal.secret)) };
    });
  }

  function refuseRepeat({ address, server }: Identity, accountId?: number): void {
    const known = store.accounts
      .all()
      .filter(({ id }) => id !== accountId)
      .find(
        (other) =>
          other.address === address || (sameUser(other.server, server) && other.server.port === server.port),
      );
    if (known) throw new Problem('bad-input/already-connected', { address: known.address });
  }

  /**
   * Under another host name, port or address, a mailbox is known by its Inbox's numbering and newest message.
   * Before any has been read, the numbering must do, but only for one user of one host.
   */
  async function refuseAlias(
    identity: Identity,
    secret: Secret,
    uidValidity: number,
    accountId?: number,
  ): Promise<void> {
    async function isSameMailbox(other: Identity & { id: number }): Promise<boolean> {
      const inbox = store.folders.withRole(other.id, 'inbox');
      if (!inbox || (inbox.uidValidity || inbox.statusValidity) !== uidValidity) return false;
      const uid = store.messages.uidsIn(inbox.id).reduce((newest, one) => Math.max(newest, one), 0);
      const known = store.messages.at(inbox.id, [uid]).at(0);
      if (!known) return sameUser(other.server, identity.server);
      const server = await context.connect(identity, secret);
      try {
        await server.open('INBOX', 'read');
        const rows = await server.fetch([uid], PREFIX_BYTES);
        return rows.some(({ source }) => fingerprintOf(source) === known.fingerprint);
      } finally {
        await server.close();
      }
    }
    for (const other of store.accounts.all()) {
      if (other.id !== accountId && shareName(other, identity) && (await isSameMailbox(other)))
        throw new Problem('bad-input/already-connected', { address: other.address });
    }
  }

  async function save(accountId: number, identity: Identity): Promise<void> {
    const account = store.accounts.get(accountId);
    const renamed = identity.address !== account.address;
    const elsewhere = !sameUser(account.server, identity.server);
    const write = () =>
      store.durably(() => {
        store.accounts.setConnection(accountId, identity);
        // Another server's numbers name other mail, so each message is recognised afresh.
        if (elsewhere) for (const { id } of store.folders.of(accountId)) store.folders.unlink(id);
        if (!renamed) return;
        store.accounts.rename(account, identity.address);
        deriveSenders(store, identity.address, [account.address, identity.address]);
        store.examples.newGeneration();
        store.verdicts.markAllStale();
      });
    // A pass under way writes under the old name and numbers, so it must end first.
    if (renamed || elsewhere) await withAccountLock(context.home, accountId, undefined, write);
    else write();
  }

  return {
    async addAccount({ address, server, login, password, moving }) {
      const wanted = { address: accountAddress(address), server, login };
      refuseRepeat(wanted);
      const proposal = await propose(wanted, password);
      const { identity, folders, inbox } = await tryOut(wanted, proposal);
      await refuseAlias(identity, proposal.secret, inbox.uidValidity);
      proposal.stopIfCancelled();
      const accountId = store.durably(() => {
        refuseRepeat(identity);
        const id = store.accounts.add(identity, moving);
        recordFolders(store, id, folders);
        store.folders.update(folderFor(store, id, 'inbox').id, { statusValidity: inbox.uidValidity });
        deriveSenders(store, identity.address, [identity.address]);
        return id;
      });
      return { accountId, keychain: await proposal.adopt() };
    },

    async signIn({ accountId, password, ...change }) {
      const account = store.accounts.get(accountId);
      const wanted = changed(account, change);
      if (change.server ?? change.address) refuseRepeat(wanted, accountId);
      const proposal = await propose(wanted, password);
      const { identity, inbox } = await tryOut(wanted, proposal).catch((error: unknown) => {
        if (isOutage(reportOf(error)) && proposal.setAside()) supervisor.retry(accountId);
        throw error;
      });
      if (change.server) await refuseAlias(identity, proposal.secret, inbox.uidValidity, accountId);
      proposal.stopIfCancelled();
      await save(accountId, identity);
      await proposal.adopt(account);
      supervisor.retry(accountId);
      if (identity.address !== account.address) await context.model.learn();
    },

    cancelLogin: () => credentials?.cancelProposals(),
  };
}
