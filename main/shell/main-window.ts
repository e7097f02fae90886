import { basename } from 'node:path';
import { app, BrowserWindow, nativeTheme, screen, type Rectangle } from 'electron';
import type { WindowEvents } from '../../shared/channels.ts';
import { sendEvent } from './ipc.ts';
import { Memory } from './memory.ts';
import { builtFile } from './paths.ts';
import { startsHidden } from './platform.ts';
import { confine } from './sandbox.ts';

const PAGE_FILES = ['main.js', 'main.css'];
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
  /** Settles once the page's own process has its files. */
  readonly handedOver: Promise<void>;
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
      show: !startsHidden(app),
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
    this.native.on('show', () => this.send('changed')).on('restore', () => this.send('changed'));
    // Sorting goes on in this process, so a page that has crashed only needs loading again.
    this.native.webContents.on('render-process-gone', (_event, { reason }) => {
      if (reason === 'crashed' || reason === 'oom') this.native.reload();
    });
    this.handedOver = new Promise((resolve, reject) => {
      const { webRequest } = this.native.webContents.session;
      const awaited = new Set(PAGE_FILES);
      webRequest.onCompleted(({ url }) => {
        if (!awaited.delete(basename(url)) || awaited.size > 0) return;
        webRequest.onCompleted(null);
        resolve();
      });
      // Closing cuts the loading short. That is no failure, and an error box would hold up quitting.
      let closing = false;
      this.native.once('close', () => (closing = true));
      this.native.loadFile(builtFile('renderer', 'index.html')).then(resolve, (error: Error) => {
        if (!closing) reject(error);
      });
    });
  }

  show(): void {
    if (this.native.isMinimized()) this.native.restore();
    this.native.show();
  }

  /** A window in the tray is not kept up to date; it catches up when shown. */
  refresh(): void {
    if (!this.native.isDestroyed() && this.native.isVisible()) this.send('changed');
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
