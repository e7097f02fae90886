import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { CYRUS_ROOT } from '../../build/cyrus.js';
import { makeCertificate } from './certificate.ts';
import { mailOwner } from './dovecot.ts';
import { OtherClient } from './other-client.ts';
import { freePort, waitForPort } from './ports.ts';

const settingsFile = (root, owner) => `configdirectory: ${root}/config
partition-default: ${root}/mail
sievedir: ${root}/sieve
cyrus_user: ${owner.name}
cyrus_group: ${owner.group}
servername: localhost
tls_server_cert: ${root}/cert.pem
tls_server_key: ${root}/key.pem
tls_session_timeout: 0
sasl_pwcheck_method: auxprop
sasl_auxprop_plugin: sasldb
sasl_sasldb_path: ${root}/passwords
sasl_mech_list: PLAIN
virtdomains: off
altnamespace: no
unixhierarchysep: no
autocreate_quota: 0
autocreate_inbox_folders: Junk | Trash | Sent | Archive
`;

/** Starts a private Cyrus with one user. Its folders lie under `INBOX.`, as on many hosted servers. */
export async function startCyrus(user) {
  const root = fs.mkdtempSync(join(tmpdir(), 'mailsift-cyrus-'));
  const [owner, port, password] = [mailOwner(), await freePort(), 'correct-horse-battery'];
  const { caFile } = makeCertificate(root);
  // The mail's owner may have no way into the checkout.
  fs.cpSync(join(CYRUS_ROOT, 'usr/lib'), join(root, 'lib'), { recursive: true, verbatimSymlinks: true });
  for (const name of ['config/socket', 'config/db', 'config/proc', 'mail', 'sieve'])
    fs.mkdirSync(join(root, name), { recursive: true });
  const [settings, services] = [join(root, 'imapd.conf'), join(root, 'cyrus.conf')];
  fs.writeFileSync(settings, settingsFile(root, owner));
  fs.writeFileSync(
    services,
    `SERVICES {\nimaps cmd="${root}/lib/cyrus/bin/imapd -s -C ${settings}" listen="127.0.0.1:${port}" proto="tcp4"\n}\n`,
  );
  const libraries = fs.readdirSync(join(root, 'lib')).map((name) => join(root, 'lib', name));
  const env = { PATH: `${process.env.PATH}:/usr/sbin`, LD_LIBRARY_PATH: libraries.join(':') };
  execFileSync('saslpasswd2', ['-p', '-c', '-f', join(root, 'passwords'), '-u', 'localhost', user], {
    env,
    input: password,
  });
  execFileSync('chown', ['-R', `${owner.uid}:${owner.gid}`, root]);

  const child = spawn(
    join(root, 'lib/cyrus/bin/master'),
    ['-D', '-C', settings, '-M', services, '-p', join(root, 'master.pid')],
    { env, cwd: root, uid: owner.uid, gid: owner.gid, detached: true, stdio: ['ignore', 'ignore', 'pipe'] },
  );
  let complaints = '';
  child.stderr.on('data', (text) => (complaints = (complaints + text).slice(-4000)));
  const exited = once(child, 'exit');
  const kill = () => process.kill(-child.pid, 'SIGKILL');
  process.once('exit', kill);
  await waitForPort(port, () => complaints);
  const client = new OtherClient({ port, caFile, user, password });

  return {
    host: '127.0.0.1',
    port,
    caFile,
    password,
    root,
    settings: () => ({ host: '127.0.0.1', port, security: 'tls', user, ca: fs.readFileSync(caFile, 'utf8') }),
    mailbox: () => client,
    async stop() {
      client.close();
      process.off('exit', kill);
      kill();
      await exited;
      fs.rmSync(root, { recursive: true, force: true, maxRetries: 5 });
    },
  };
}
