import { app, BrowserWindow, nativeTheme, screen, type Rectangle } from 'electron';
import type { WindowEvents } from '../../shared/channels.ts';
import { sendEvent } from './ipc.ts';
import { Memory } from './memory.ts';
import { builtFile } from './paths.ts';
import { confine } from './sandbox.ts';

/** Given by the login item: start in the tray. */
export const HIDDEN_FLAG = '--hidden';

const DEFAULT_SIZE = { width: 1280, height: 820 };

function isOnScreen(bounds: Rectangle): boolean {
  const area = screen.getDisplayMatching(bounds).workArea;
  const middle = bounds.x + bounds.width / 2;
  return (
    middle > area.x &&
    middle < area.x + area.width &&
    bounds.y < area.y + area.height &&
    bounds.y + bounds.height > area.y
  );
}

export class MainWindow {
  readonly memory: Memory;
  readonly native: BrowserWindow;
  /** Set once a tray is known to exist; without one, closing the window quits. */
  closesToTray = false;

  constructor(profile: string) {
    this.memory = new Memory(profile);
    const { bounds, maximized, theme = 'system' } = this.memory.values;
    nativeTheme.themeSource = theme;
    this.native = new BrowserWindow({
      ...(bounds && isOnScreen(bounds) ? bounds : DEFAULT_SIZE),
      minWidth: 640,
      minHeight: 480,
      show: !process.argv.includes(HIDDEN_FLAG),
      title: 'Mailsift',
      icon: builtFile('icons', 'icon.png'),
      autoHideMenuBar: true,
      backgroundColor: nativeTheme.shouldUseDarkColors ? '#17181c' : '#ffffff',
      webPreferences: {
        preload: builtFile('preload.cjs'),
        sandbox: true,
        contextIsolation: true,
        spellcheck: false,
      },
    });
    if (maximized) {
      if (this.native.isVisible()) this.native.maximize();
      else this.native.once('show', () => this.native.maximize());
    }
    confine(this.native.webContents);
    this.#handleClosing();
    void this.native.loadFile(builtFile('renderer', 'index.html'));
  }

  show(): void {
    if (this.native.isMinimized()) this.native.restore();
    this.native.show();
  }

  send<Name extends keyof WindowEvents>(name: Name, ...event: WindowEvents[Name]): void {
    if (!this.native.isDestroyed()) sendEvent(this.native.webContents, name, event);
  }

  #handleClosing(): void {
    let quitting = false;
    app.on('before-quit', () => (quitting = true));
    this.native.on('close', (event) => {
      this.memory.remember({ bounds: this.native.getNormalBounds(), maximized: this.native.isMaximized() });
      if (quitting || !this.closesToTray) return;
      event.preventDefault();
      this.native.hide();
    });
  }
}
