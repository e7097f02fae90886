import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { app, Menu, Tray } from 'electron';
import { t } from '../../shared/text/index.ts';
import type { MainWindow } from './main-window.ts';
import { builtFile } from './paths.ts';

/** On Linux a Tray can be made even where nothing displays it, so ask the desktop. */
async function hasTray(): Promise<boolean> {
  if (process.platform !== 'linux') return true;
  if (!process.env.DBUS_SESSION_BUS_ADDRESS) return false;
  const question = [
    '--session',
    '--print-reply',
    '--reply-timeout=2000',
    '--dest=org.freedesktop.DBus',
    '/org/freedesktop/DBus',
    'org.freedesktop.DBus.NameHasOwner',
    'string:org.kde.StatusNotifierWatcher',
  ];
  return promisify(execFile)('dbus-send', question).then(
    ({ stdout }) => stdout.includes('boolean true'),
    () => false,
  );
}

/** Null where the desktop has no tray. The window is then shown, as nothing else could bring it back. */
export async function openTray(window: MainWindow) {
  if (!(await hasTray())) {
    if (window.isInTray) window.show();
    return null;
  }
  const tray = new Tray(builtFile('icons', 'tray.png'));
  tray.on('click', () => window.show());
  window.closesToTray = true;

  let shownStatus: string | undefined;
  function update(count: number, status: string): void {
    if (status === shownStatus) return;
    shownStatus = status;
    tray.setImage(builtFile('icons', count ? 'tray-waiting.png' : 'tray.png'));
    tray.setToolTip(status);
    if (process.platform === 'darwin') tray.setTitle(count ? String(count) : '');
    app.setBadgeCount(count);
    tray.setContextMenu(
      Menu.buildFromTemplate([
        { label: status, enabled: false },
        { label: t('desktop.open'), click: () => window.show() },
        { type: 'separator' },
        { label: t('menu.quit'), role: 'quit' },
      ]),
    );
  }
  update(0, 'Mailsift');
  return { update };
}
