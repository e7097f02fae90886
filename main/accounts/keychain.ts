import { createHash } from 'node:crypto';
import { existsSync, realpathSync } from 'node:fs';
import { resolve } from 'node:path';

const SERVICE = 'Mailsift';

async function entry(name: string) {
  const { AsyncEntry } = await import('@napi-rs/keyring');
  // Left to choose, the library falls back to the kernel's keyring, which forgets at the next boot.
  return new AsyncEntry(SERVICE, name, { linux: { store: 'secret-service' } });
}

/** Whether the system has a keychain that can be read now. */
export async function keychainAvailable(): Promise<boolean> {
  try {
    await (await entry('availability check')).getSecret();
    return true;
  } catch {
    return false;
  }
}

/** One data folder's secrets in the system keychain. A missing or locked keychain holds and takes nothing. */
export class Keychain {
  readonly #home: string;

  constructor(home: string) {
    this.#home = resolve(home);
  }

  async read(name: string): Promise<string | null> {
    try {
      const bytes = await (await this.#entry(name)).getSecret();
      return bytes ? Buffer.from(bytes).toString() : null;
    } catch {
      return null;
    }
  }

  async write(name: string, secret: string): Promise<boolean> {
    try {
      // As bytes, since Windows keeps text as UTF-16 and a long refresh token would then not fit.
      await (await this.#entry(name)).setSecret(Buffer.from(secret));
      return true;
    } catch {
      return false;
    }
  }

  /** False when the keychain could not be reached, so that a secret may remain in it. */
  async remove(name: string): Promise<boolean> {
    try {
      await (await this.#entry(name)).deleteCredential();
      return true;
    } catch {
      return false;
    }
  }

  #entry(name: string) {
    const folder = existsSync(this.#home) ? realpathSync(this.#home) : this.#home;
    return entry(`${name} [${createHash('sha256').update(folder).digest('hex').slice(0, 12)}]`);
  }
}
