import { afterAll, beforeAll, onTestFinished } from 'vitest';
import { startMailsift, startServer } from './syncing.ts';

/**
 * One engine for a test file, and one server of each kind. Gives a function that adds an account, delivers
 * `mail` as `{ folder: [subjects] }` and syncs. `options` get the test a server of its own.
 */
export function sharedServers() {
  const servers = new Map();
  let mailsift;
  beforeAll(async () => void (mailsift = await startMailsift()));
  afterAll(async () => {
    await mailsift.stop();
    await Promise.all([...servers.values()].map((server) => server.stop()));
  });

  return async (kind, mail = {}, options = undefined) => {
    const key = JSON.stringify([kind, options]);
    if (!servers.has(key)) servers.set(key, await startServer(kind, options));
    const server = servers.get(key);
    const account = await mailsift.connect(server);
    onTestFinished(() => {
      server.reset();
      account.other.close();
      return server.cutAll();
    });
    for (const [folder, subjects] of Object.entries(mail))
      for (const subject of subjects) await account.deliver(folder, subject);
    await account.sync();
    const answer = (pattern, order) => {
      server.intercept = (command) => (pattern.test(command) ? order : undefined);
    };
    const inboxAndJunk = async () => [await account.subjects('INBOX'), await account.subjects('Junk')];
    return {
      mailsift,
      requests: mailsift.engine.requests,
      server,
      account,
      other: account.other,
      answer,
      inboxAndJunk,
    };
  };
}
