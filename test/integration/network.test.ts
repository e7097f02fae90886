import net from 'node:net';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { connectImap } from '../../main/imap/imap-server.ts';
import { commandLine } from '../support/command-line.ts';
import { startDovecot } from '../support/dovecot.ts';

let server;
beforeAll(async () => void (server = await startDovecot()));
afterAll(() => server.stop());

// OpenSSL's variable stands for the system's store, which only Linux keeps in files.
test.runIf(process.platform === 'linux')(
  'an authority that the system trusts is trusted, and no other',
  async () => {
    const cli = commandLine();
    const add = ['account', 'add', 'ann@example.org', '--host', server.host, '--port', String(server.port)];
    const run = (env) => cli.run([...add, '--password-command', `echo ${server.password}`], { env });
    expect(await run({})).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('Untrusted certificate'),
    });
    expect(await run({ SSL_CERT_FILE: server.caFile })).toMatchObject({ code: 0 });
  },
);

test('nodejs/node#54359: each address of a host has seconds to answer', async () => {
  await (await connectImap(server.settings('ann'), { password: server.password })).close();
  expect(net.getDefaultAutoSelectFamilyAttemptTimeout()).toBeGreaterThan(3000);
});
