import type { NewAccount, OAuthProvider, Secret } from '../../shared/accounts.ts';
import { Problem } from '../../shared/problem.ts';
import type { Settings } from '../../shared/settings.ts';
import { Keychain } from './keychain.ts';
import { oauthClientFor } from './oauth-clients.ts';
import { runPasswordCommand } from './password-command.ts';

export { keychainAvailable } from './keychain.ts';

export type Identity = Pick<NewAccount, 'address' | 'server' | 'login'>;

export interface CredentialsOptions {
  home: string;
  oauthClients(): Settings['oauthClients'];
  openBrowser(url: string): Promise<void>;
  askPassword?(address: string): Promise<string>;
}

/** What this process knows of one account's password or refresh token. */
interface Slot {
  secret?: string;
  /** The keychain has this secret, and must follow when the provider replaces it. */
  kept: boolean;
  /** The last one that was turned down. */
  refused?: string;
  /** Connections that open together share one prompt, command or refresh. */
  pending?: Promise<Secret>;
  /** A password that was typed while its server was away. It is used only when no other is left to try. */
  untried?: string;
  /** The last one that worked. Some servers refuse a good one for a while, so it outlives a refusal. */
  proven?: string;
}

/** A secret on trial. Whatever the account had goes on being used until this one is adopted. */
export interface Proposal {
  secret: Secret;
  stopIfCancelled(): void;
  /** Keeps it, in place of the secret for the account's `former` settings. False when no keychain took it. */
  adopt(former?: Identity): Promise<boolean>;
  /** Holds a typed password that the server could not be asked about. False when there is none to hold. */
  setAside(): boolean;
}

/** The host is part of the name, so a secret never reaches a server that it was not given for. */
function nameOf({ address, server }: Identity, kind: Identity['login']['kind']): string {
  return `${address.toLowerCase()} (${kind}: ${server.user} at ${server.host.toLowerCase()})`;
}

const keyOf = (account: Identity) => nameOf(account, account.login.kind);

/** Holds passwords and refresh tokens: in memory and in the system keychain, and nowhere else. */
export class Credentials {
  readonly #options: CredentialsOptions;
  readonly #keychain: Keychain;
  readonly #slots = new Map<string, Slot>();
  readonly #proposals = new Map<string, AbortController>();

  constructor(options: CredentialsOptions) {
    this.#options = options;
    this.#keychain = new Keychain(options.home);
  }

  /** What to log in with. Call it before each connection. */
  secretFor(account: Identity): Promise<Secret> {
    const slot = this.#slot(account);
    slot.pending ??= this.#obtain(account, slot).finally(() => (slot.pending = undefined));
    return slot.pending;
  }

  /** Obtains a secret to try: the password given, or else from the browser, the command or what is kept. */
  async propose(account: Identity, password?: string): Promise<Proposal> {
    const key = keyOf(account);
    const cancelling = new AbortController();
    this.#proposals.get(key)?.abort();
    this.#proposals.set(key, cancelling);
    const { signal } = cancelling;
    const slot = await this.#slotToTry(account, password, signal);
    return {
      secret: await this.#obtain(account, slot),
      stopIfCancelled() {
        if (signal.aborted) throw new Problem('bad-input/cancelled');
      },
      adopt: async (former) => {
        this.#slots.set(key, { secret: slot.secret, proven: slot.secret, kept: slot.kept });
        const kept = await this.#persist(account);
        if (former && keyOf(former) !== key) await this.#remove(keyOf(former));
        return kept;
      },
      setAside: () => {
        if (password === undefined || signal.aborted) return false;
        this.#slot(account).untried = password;
        return true;
      },
    };
  }

  /** Ends every trial that is under way, including any wait for the browser. */
  cancelProposals(): void {
    for (const proposal of this.#proposals.values()) proposal.abort();
    this.#proposals.clear();
  }

  /** Notes that the server accepted the secret, so that one which was set aside is now kept. */
  async confirm(account: Identity): Promise<void> {
    const slot = this.#slot(account);
    slot.proven = slot.secret;
    if (slot.untried === undefined || slot.untried !== slot.secret) return;
    slot.untried = undefined;
    await this.#persist(account);
  }

  /** Sets back a secret that the server refused. The keychain keeps its own until a better one works. */
  reject(account: Identity): void {
    const slot = this.#slot(account);
    if (slot.untried === slot.secret) slot.untried = undefined;
    slot.refused = slot.secret;
    slot.secret = undefined;
  }

  /** Removes an account's secrets of every kind. False when the keychain could not be reached. */
  async forget(account: Identity): Promise<boolean> {
    const names = (['password', 'oauth', 'command'] as const).map((kind) => nameOf(account, kind));
    let removed = true;
    for (const name of names) removed = (await this.#remove(name)) && removed;
    return removed;
  }

  #remove(name: string): Promise<boolean> {
    this.#proposals.get(name)?.abort();
    this.#slots.delete(name);
    return this.#keychain.remove(name);
  }

  async #persist(account: Identity): Promise<boolean> {
    const slot = this.#slot(account);
    if (slot.secret === undefined || account.login.kind === 'command') return false;
    slot.kept ||= await this.#keychain.write(keyOf(account), slot.secret);
    return slot.kept;
  }

  async #slotToTry(account: Identity, password: string | undefined, cancel: AbortSignal): Promise<Slot> {
    const { address, login } = account;
    if (login.kind === 'command') return { kept: false };
    if (login.kind === 'password')
      return password === undefined ? { ...this.#slot(account) } : { secret: password, kept: false };
    const app = await this.#oauthApp(login.provider);
    return {
      secret: await app.signIn(address, (url) => this.#options.openBrowser(url), cancel),
      kept: false,
    };
  }

  #slot(account: Identity): Slot {
    const slot = this.#slots.get(keyOf(account)) ?? { kept: false };
    this.#slots.set(keyOf(account), slot);
    return slot;
  }

  async #obtain(account: Identity, slot: Slot): Promise<Secret> {
    const { login } = account;
    if (login.kind === 'oauth')
      return { accessToken: await this.#accessToken(account, login.provider, slot) };
    slot.secret ??=
      login.kind === 'command'
        ? await runPasswordCommand(login.command)
        : await this.#password(account, slot);
    return { password: slot.secret };
  }

  async #password(account: Identity, slot: Slot): Promise<string> {
    const stored = await this.#keychain.read(keyOf(account));
    const lacking = stored === null || stored === slot.refused;
    const typed = lacking
      ? (slot.untried ?? slot.proven ?? (await this.#options.askPassword?.(account.address)))
      : '';
    const password = typed || stored;
    if (!password) throw new Problem('password-needed', { address: account.address });
    slot.kept = password === stored;
    return password;
  }

  async #accessToken(account: Identity, provider: OAuthProvider, slot: Slot): Promise<string> {
    const key = keyOf(account);
    // The keychain comes first for a token that it has, because another process may have replaced it.
    const stored = slot.kept || slot.secret === undefined ? await this.#keychain.read(key) : null;
    const refreshToken = stored ?? slot.secret ?? slot.proven;
    if (!refreshToken) throw new Problem('sign-in-needed', { address: account.address });
    const tokens = await (await this.#oauthApp(provider)).refresh(refreshToken);
    slot.secret = slot.proven = tokens.refreshToken;
    const isCurrent = this.#slots.get(key) === slot;
    if (isCurrent && (slot.kept || stored !== null)) {
      slot.kept = slot.secret === stored || (await this.#keychain.write(key, slot.secret));
    }
    return tokens.accessToken;
  }

  async #oauthApp(provider: OAuthProvider) {
    const client = oauthClientFor(provider, this.#options.oauthClients());
    if (!client) {
      const variable = `MAILSIFT_${provider.toUpperCase()}_CLIENT_ID`;
      throw new Problem('oauth-client-needed', { variable });
    }
    const { OAuthApp } = await import('./oauth.ts');
    return new OAuthApp(provider, client);
  }
}
