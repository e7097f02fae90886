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
  signingIn?: AbortController;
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

  /** Holds a password in memory, until `persist` or `reject` says what the server made of it. */
  offer(account: Identity, password: string): void {
    this.#slots.set(keyOf(account), { secret: password, kept: false });
  }

  /** Signs in with the browser, and holds the result in memory. A second call ends the first. */
  async signIn(account: Identity): Promise<void> {
    if (account.login.kind !== 'oauth')
      throw new Problem('bad-input/password-login', { address: account.address });
    const slot = this.#slot(account);
    slot.signingIn?.abort();
    const { signal } = (slot.signingIn = new AbortController());
    const app = await this.#oauthApp(account.login.provider);
    this.offer(account, await app.signIn(account.address, (url) => this.#options.openBrowser(url), signal));
  }

  /** Puts a secret that worked into the keychain. False when there is none, and for a password command. */
  async persist(account: Identity): Promise<boolean> {
    const slot = this.#slot(account);
    if (slot.secret === undefined || account.login.kind === 'command') return false;
    slot.kept ||= await this.#keychain.write(keyOf(account), slot.secret);
    return slot.kept;
  }

  /** Drops a secret that the server refused from memory. The keychain keeps its own until a better one works. */
  reject(account: Identity): void {
    const slot = this.#slot(account);
    slot.refused = slot.secret;
    slot.secret = undefined;
  }

  /** Removes an account's secrets of every kind. False when the keychain could not be reached. */
  async forget(account: Identity): Promise<boolean> {
    const names = (['password', 'oauth', 'command'] as const).map((kind) => nameOf(account, kind));
    let removed = true;
    for (const name of names) {
      const slot = this.#slots.get(name);
      slot?.signingIn?.abort();
      this.#slots.delete(name);
      removed = (await this.#keychain.remove(name)) && removed;
    }
    return removed;
  }

  /** Ends any sign-in that still waits for the browser. */
  close(): void {
    for (const slot of this.#slots.values()) slot.signingIn?.abort();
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
    const typed =
      stored === null || stored === slot.refused ? await this.#options.askPassword?.(account.address) : '';
    const password = typed || stored;
    if (!password) throw new Problem('password-needed', { address: account.address });
    slot.kept = password === stored;
    return password;
  }

  async #accessToken(account: Identity, provider: OAuthProvider, slot: Slot): Promise<string> {
    const key = keyOf(account);
    // The keychain comes first for a token that it has, because another process may have replaced it.
    const stored = slot.kept || slot.secret === undefined ? await this.#keychain.read(key) : null;
    const refreshToken = stored ?? slot.secret;
    if (!refreshToken) throw new Problem('sign-in-needed', { address: account.address });
    const tokens = await (await this.#oauthApp(provider)).refresh(refreshToken);
    slot.secret = tokens.refreshToken;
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
