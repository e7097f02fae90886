import type { App } from 'electron';

/** The installer gives the Start menu's shortcut the same id. */
export const APP_ID = 'app.mailsift.Mailsift';

/** Given by the login item: start in the tray. */
export const HIDDEN_FLAG = '--hidden';

type Launch = Pick<NodeJS.Process, 'platform' | 'argv' | 'execPath'>;

/** Windows shows notifications only from a program whose id it knows. An unpackaged one goes by its path. */
export function introduceToSystem(app: App, { platform, execPath }: Launch = process): void {
  if (platform === 'win32') app.setAppUserModelId(app.isPackaged ? APP_ID : execPath);
}

/** A login item on macOS passes no arguments, so the system is asked instead. */
export function startsHidden(app: App, { platform, argv }: Launch = process): boolean {
  return argv.includes(HIDDEN_FLAG) || (platform === 'darwin' && app.getLoginItemSettings().wasOpenedAtLogin);
}
