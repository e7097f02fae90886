import { print } from '../output.ts';
import { askPassword } from '../password-prompt.ts';
import { accountNamed, withEngine } from '../session.ts';
import { loginFrom, noteOtherEncryption, serverFrom, withAdvice, type LoginOptions } from './account-add.ts';

export function logInAgain(typed: string, options: LoginOptions & { askPassword?: boolean }): Promise<void> {
  return withEngine(async (engine) => {
    const { id: accountId, address, ...known } = await accountNamed(engine, typed);
    const server = serverFrom(options, known.server);
    const changesLogin = options.askPassword ?? options.passwordCommand ?? options.oauth;
    const login = changesLogin === undefined ? known.login : loginFrom(options, null);
    // With nothing else to change, it is the password that the person has come to replace.
    const replacesPassword =
      login.kind === 'password' && (options.askPassword ?? Object.keys(options).length === 0);
    const password = replacesPassword ? await askPassword(address) : undefined;
    await engine.requests.signIn({ accountId, server, login, password }).catch(withAdvice);
    await noteOtherEncryption(engine, address, server);
    print(`Logged in to ${address}.`);
  });
}
