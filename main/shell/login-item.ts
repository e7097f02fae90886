import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { app } from 'electron';
import { dataFolder } from '../engine/data-folder.ts';
import { autostartEntry } from './desktop-entry.ts';
import { HIDDEN_FLAG } from './platform.ts';

export function setStartAtLogin(enabled: boolean): void {
  const args = process.defaultApp ? [app.getAppPath(), HIDDEN_FLAG] : [HIDDEN_FLAG];
  if (process.platform !== 'linux') return app.setLoginItemSettings({ openAtLogin: enabled, args });

  // Electron has no login items on Linux, where desktops start what is in the autostart folder.
  const file = join(app.getPath('appData'), 'autostart', 'mailsift.desktop');
  if (!enabled) return rmSync(file, { force: true });
  const environment = process.env.MAILSIFT_HOME ? ['env', `MAILSIFT_HOME=${dataFolder()}`] : [];
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, autostartEntry([...environment, process.execPath, ...args]));
}
