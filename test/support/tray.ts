import { mkdirSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';

/** Xvfb has no desktop, so in this environment a script in `root` answers when Mailsift asks whether there is a tray. */
export function desktopWithTray(root: string) {
  const folder = join(root, 'bin');
  mkdirSync(folder);
  writeFileSync(join(folder, 'dbus-send'), '#!/bin/sh\necho "boolean true"\n', { mode: 0o755 });
  return { PATH: folder + delimiter + process.env.PATH, DBUS_SESSION_BUS_ADDRESS: 'disabled:' };
}
