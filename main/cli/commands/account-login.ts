import { print } from '../output.ts';
import { askPassword } from '../password-prompt.ts';
import { accountNamed, withEngine } from '../session.ts';
import { loginFrom, noteOtherEncryption, serverFrom, withAdvice, type LoginOptions } from './account-add.ts';

interface Options extends LoginOptions {
  address?: string;
  askPassword?: boolean;
}

export function logInAgain(typed: string, options: Options): Promise<void> {
  return withEngine(async (engine) => {
    const { id: accountId, ...known } = await accountNamed(engine, typed);
    const { address = known.address } = options;
    const server = serverFrom(options, known.server);
    // A pinned certificate comes before any authority, so naming an authority ends the pin.
    if (options.ca !== undefined) server.fingerprint ??= '';
    const changesLogin = options.askPassword ?? options.passwordCommand ?? options.oauth;
    const login = changesLogin === undefined ? known.login : loginFrom(options, null);
    // With nothing else to change, it is the password that the person has come to replace.
    const replacesPassword =
      login.kind === 'password' && (options.askPassword ?? Object.keys(options).length === 0);
    const password = replacesPassword ? await askPassword(address) : undefined;
    await engine.requests.signIn({ accountId, address, server, login, password }).catch(withAdvice);
    await noteOtherEncryption(engine, address, server);
    print(`Logged in to ${address}.`);
  });
}
