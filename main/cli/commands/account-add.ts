import { X509Certificate } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { fileFailure } from '../../../shared/file-failure.ts';
import type { Discovery, Login, OAuthProvider, ServerSettings } from '../../../shared/accounts.ts';
import { Problem } from '../../../shared/problem.ts';
import type { Engine } from '../../engine/engine.ts';
import { note, plain, print } from '../output.ts';
import { accountNamed, wholeNumber, withEngine } from '../session.ts';

export interface LoginOptions {
  host?: string;
  port?: string;
  user?: string;
  starttls?: boolean;
  ca?: string;
  fingerprint?: string;
  passwordCommand?: string;
  oauth?: OAuthProvider;
}

const [TLS_PORT, STARTTLS_PORT] = [993, 143];

/** The certificates of a PEM or DER file, as PEM. A private key beside them is left out of the database. */
function readAuthorities(path: string): string {
  let bytes: Buffer;
  try {
    bytes = readFileSync(path);
  } catch (cause) {
    throw new Error(`Cannot read the --ca file ${path}. ${fileFailure(cause)}`, { cause });
  }
  const blocks = bytes
    .toString('latin1')
    .match(/-----BEGIN CERTIFICATE-----[^-]+-----END CERTIFICATE-----/g) ?? [bytes];
  try {
    return blocks.map((block) => new X509Certificate(block).toString()).join('');
  } catch (cause) {
    throw new Error(`The --ca file ${path} is not a PEM or DER certificate.`, { cause });
  }
}

export function serverFrom(options: LoginOptions, found: ServerSettings): ServerSettings {
  const given = options.port === undefined ? undefined : wholeNumber('--port', options.port);
  if (given !== undefined && (given < 1 || given > 65535)) throw new Error('--port must be from 1 to 65535.');
  const starttls =
    options.starttls ?? (given === undefined ? found.security === 'starttls' : given === STARTTLS_PORT);
  return {
    host: options.host ?? found.host,
    port: given ?? (starttls && found.security === 'tls' ? STARTTLS_PORT : found.port),
    security: starttls ? 'starttls' : 'tls',
    user: options.user ?? found.user,
    ca: options.ca === undefined ? found.ca : readAuthorities(options.ca),
    fingerprint: options.fingerprint,
  };
}

export function loginFrom({ passwordCommand, oauth }: LoginOptions, found: Discovery | null): Login {
  if (passwordCommand !== undefined) return { kind: 'command', command: passwordCommand };
  const provider = oauth ?? (found?.login === 'oauth' ? found.oauthProvider : null);
  return provider ? { kind: 'oauth', provider } : { kind: 'password' };
}

export function withAdvice(error: unknown): never {
  if (!(error instanceof Problem && error.fingerprint)) throw error;
  const advice = 'To trust it, give its certificate with --ca, or that fingerprint with --fingerprint.';
  throw new Error(`${error.message} ${advice}`, { cause: error });
}

export async function noteOtherEncryption(
  engine: Engine,
  address: string,
  asked: ServerSettings,
): Promise<void> {
  const { port, security } = (await accountNamed(engine, address)).server;
  if (security !== asked.security) note(`Port ${port} speaks ${security.toUpperCase()}, so that is used.`);
}

export function addAccount(address: string, options: LoginOptions & { reviewOnly?: boolean }): Promise<void> {
  return withEngine(async (engine) => {
    const found = options.host === undefined ? await engine.requests.discover({ address }) : null;
    const typed = {
      host: options.host ?? '',
      port: TLS_PORT,
      security: 'tls',
      user: address.trim(),
    } as const;
    const server = serverFrom(options, found?.server ?? typed);
    const login = loginFrom(options, found);
    if (found?.login === 'unavailable')
      throw new Error(found.hint?.en ?? 'This provider needs an OAuth client id.');
    if (found)
      note(
        `Server: ${server.host}, port ${server.port}, ${server.security.toUpperCase()} (${found.source}).`,
      );
    if (found?.hint && login.kind !== 'oauth') note(found.hint.en);
    // A password command would send the secret with nobody having seen the host.
    if (found && login.kind === 'command' && (found.source === 'srv' || found.source === 'guess')) {
      throw new Error(
        `${server.host} is not vouched for by the address's domain. If it is right, repeat this with --host ${server.host} --port ${server.port}.`,
      );
    }

    const { accountId, keychain } = await engine.requests
      .addAccount({ address, server, login, moving: !options.reviewOnly })
      .catch(withAdvice);
    await noteOtherEncryption(engine, address, server);
    const behaviour = options.reviewOnly
      ? 'It only reviews: nothing moves unless you ask.'
      : 'From the first sync on, new spam moves to Junk. Use --review-only to add an account that moves nothing.';
    print(plain(`Added ${address}. ${behaviour}`));
    if (!keychain && login.kind === 'password')
      note(
        'There is no keychain here, so the password is asked for at each start. --password-command avoids that.',
      );
    if (!keychain && login.kind === 'oauth')
      note('There is no keychain here, so this sign-in lasts only until the program ends.');
    for (const { path } of (await engine.requests.folders({ accountId })).filter(
      ({ ambiguous }) => ambiguous,
    )) {
      note(
        `"${path}" may be the Junk folder. Choose it with: mailsift account folders ${address} junk "${path}". The name Junk makes a new one.`,
      );
    }
  });
}
