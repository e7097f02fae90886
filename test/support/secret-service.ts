import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { vi } from 'vitest';

const BUS_CONFIG = (socket) => `<busconfig>
  <type>session</type>
  <listen>unix:path=${socket}</listen>
  <policy context="default"><allow send_destination="*"/><allow receive_sender="*"/><allow own="*"/></policy>
</busconfig>`;

/** Starts GNOME Keyring, unlocked, on a bus of its own. A process given `env` has it as its keychain. */
export async function startSecretService() {
  const root = mkdtempSync(join(tmpdir(), 'mailsift-keyring-'));
  const env = { DBUS_SESSION_BUS_ADDRESS: `unix:path=${join(root, 'bus')}` };
  const options = { env: { PATH: process.env.PATH, HOME: root, XDG_RUNTIME_DIR: root, ...env } };
  writeFileSync(join(root, 'bus.conf'), BUS_CONFIG(join(root, 'bus')));

  const bus = spawn('dbus-daemon', ['--config-file', join(root, 'bus.conf'), '--print-address'], options);
  await once(bus.stdout, 'data');
  const keyring = spawn(
    'gnome-keyring-daemon',
    ['--foreground', '--unlock', '--components=secrets'],
    options,
  );
  keyring.stdin.end('keyring password');
  const ended = Promise.all([once(bus, 'exit'), once(keyring, 'exit')]);

  async function listItems() {
    const { stdout } = await promisify(execFile)(
      'dbus-send',
      [
        '--print-reply',
        '--dest=org.freedesktop.secrets',
        '/org/freedesktop/secrets/aliases/default',
        'org.freedesktop.DBus.Properties.Get',
        'string:org.freedesktop.Secret.Collection',
        'string:Items',
      ],
      options,
    );
    return stdout.match(/object path/g) ?? [];
  }
  await vi.waitFor(listItems, { timeout: 30_000 });

  return {
    env,
    /** How many secrets it holds, as the service itself says. */
    count: async () => (await listItems()).length,
    async stop() {
      keyring.kill();
      bus.kill();
      await ended;
      rmSync(root, { recursive: true, force: true });
    },
  };
}
