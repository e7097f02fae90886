import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { tmpdir, userInfo } from 'node:os';
import { join } from 'node:path';
import { makeCertificate } from './certificate.ts';
import { OtherClient } from './other-client.ts';
import { freePort, waitForPort } from './ports.ts';

const COMMON = 'IMAP4rev1 LITERAL+ NAMESPACE ENABLE ID';

/** What servers of each kind advertise. `full` is Dovecot's own list. */
export const CAPABILITIES = {
  full: undefined,
  uidplus: `${COMMON} UIDPLUS IDLE SPECIAL-USE`,
  neither: COMMON,
};

const STANDARD_FOLDERS = { Junk: '\\Junk', Trash: '\\Trash', Sent: '\\Sent', Archive: '\\Archive' };

/** Dovecot refuses to keep mail as root. */
export function mailOwner() {
  const name = process.getuid() === 0 ? 'nobody' : userInfo().username;
  const id = (flag) => execFileSync('id', [flag, name], { encoding: 'utf8' }).trim();
  return { name, uid: Number(id('-u')), gid: Number(id('-g')), group: id('-gn') };
}

function configuration({ root, port, starttlsPort, password, owner, capability, folders, extraConfig }) {
  const mailboxes = Object.entries(folders).map(
    ([name, use]) => `mailbox "${name}" {\nauto = subscribe\n${use ? `special_use = ${use}\n` : ''}}`,
  );
  const ownUsers = `default_login_user = ${owner.name}
default_internal_user = ${owner.name}
default_internal_group = ${owner.group}`;
  return `base_dir = ${root}/run
state_dir = ${root}/state
log_path = ${root}/dovecot.log
protocols = imap
listen = 127.0.0.1
ssl_cert = <${root}/cert.pem
ssl_key = <${root}/key.pem
auth_failure_delay = 0
mail_location = maildir:~/Maildir
mail_fsync = never
mail_max_userip_connections = 200
first_valid_uid = 1
${process.getuid() === 0 ? '' : ownUsers}
${capability ? `imap_capability = ${capability}` : ''}
passdb {
  driver = static
  args = password=${password}
}
userdb {
  driver = static
  args = uid=${owner.uid} gid=${owner.gid} home=${root}/mail/%u
}
namespace inbox {
  inbox = yes
  ${mailboxes.join('\n')}
}
service anvil {
  chroot =
  unix_listener anvil-auth-penalty {
    mode = 0
  }
}
service imap-login {
  chroot =
  service_count = 0
  inet_listener imap {
    port = ${starttlsPort}
  }
  inet_listener imaps {
    port = ${port}
  }
}
${extraConfig}
`;
}

/** Starts a private Dovecot on loopback ports. Any user name logs in with `password`. */
export async function startDovecot({
  capability = undefined,
  folders = STANDARD_FOLDERS,
  extraConfig = '',
} = {}) {
  const root = fs.mkdtempSync(join(tmpdir(), 'mailsift-dovecot-'));
  fs.chmodSync(root, 0o755);
  const owner = mailOwner();
  const makeFolder = (path) => {
    if (fs.existsSync(path)) return;
    makeFolder(join(path, '..'));
    fs.mkdirSync(path);
    fs.chownSync(path, owner.uid, owner.gid);
  };
  makeFolder(join(root, 'mail'));
  const { caFile } = makeCertificate(root);
  const [port, starttlsPort, password] = [await freePort(), await freePort(), 'correct-horse-battery'];
  const configFile = join(root, 'dovecot.conf');
  fs.writeFileSync(
    configFile,
    configuration({ root, port, starttlsPort, password, owner, capability, folders, extraConfig }),
  );

  const env = { ...process.env, PATH: `${process.env.PATH}:/usr/sbin` };
  const child = spawn('dovecot', ['-F', '-c', configFile], { env, stdio: ['ignore', 'ignore', 'pipe'] });
  let complaints = '';
  child.stderr.on('data', (text) => (complaints += text));
  const exited = once(child, 'exit');
  const kill = () => child.kill();
  process.once('exit', kill);
  await waitForPort(port, () => complaints);

  const clients = new Map();
  const maildir = (user, folder) =>
    join(root, 'mail', user, 'Maildir', folder === 'INBOX' ? '' : `.${folder}`);
  let filesWritten = 0;
  let lastValidity = 2_000_000_000;

  return {
    host: '127.0.0.1',
    port,
    starttlsPort,
    caFile,
    password,
    root,

    /** The `ServerSettings` that reach this server as `user`. */
    settings: (user) => ({
      host: '127.0.0.1',
      port,
      security: 'tls',
      user,
      ca: fs.readFileSync(caFile, 'utf8'),
    }),

    mailbox(user) {
      if (!clients.has(user)) clients.set(user, new OtherClient({ port, caFile, user, password }));
      return clients.get(user);
    },

    /** Delivers many messages at once, by writing them into the Maildir. */
    fill(user, folder, sources, { seen = false } = {}) {
      const path = maildir(user, folder);
      for (const part of ['tmp', 'new', 'cur']) makeFolder(join(path, part));
      for (const source of sources) {
        const name = `${Math.floor(Date.now() / 1000)}.M${String(++filesWritten).padStart(7, '0')}.test`;
        const draft = join(path, 'tmp', name);
        fs.writeFileSync(draft, source);
        fs.chownSync(draft, owner.uid, owner.gid);
        fs.renameSync(draft, seen ? join(path, 'cur', `${name}:2,S`) : join(path, 'new', name));
      }
    },

    /** Gives a folder a new UIDVALIDITY and its messages new UIDs. */
    renumber(user, folder) {
      clients.get(user)?.close();
      const path = maildir(user, folder);
      for (const name of fs.readdirSync(path)) {
        if (name.startsWith('dovecot.index') || name.startsWith('dovecot.list')) fs.rmSync(join(path, name));
      }
      fs.writeFileSync(join(path, 'dovecot-uidlist'), `3 V${++lastValidity} N1\n`);
    },

    async stop() {
      for (const client of clients.values()) client.close();
      process.off('exit', kill);
      kill();
      await exited;
      fs.rmSync(root, { recursive: true, force: true, maxRetries: 5 });
    },
  };
}
