import { EventEmitter } from 'node:events';
import { app, type BrowserWindow, nativeTheme } from 'electron';
import type { Inheritance, PageState, WindowEvents } from '../../shared/channels.ts';
import type { CommandName } from '../../shared/commands.ts';
import { sendEvent } from './ipc.ts';
import { Memory } from './memory.ts';
import { createWindow, loadPage } from './page-window.ts';
import { startsHidden } from './platform.ts';

/** A window that was closed by mistake comes back at once. A page that is not ready is asked again as often. */
const LINGER_MS = 3000;

/** The one window. In the tray it is destroyed, so that the page's process ends, and it is made again to be shown. */
export class MainWindow extends EventEmitter<{ presence: [] }> {
  readonly memory: Memory;
  /** Settles once the first page's own process has its files, and at once for a start in the tray. */
  readonly launched: Promise<void>;
  /** Set once a tray is known to exist; without one, closing the window quits. */
  closesToTray = false;
  #native: BrowserWindow | null = null;
  #isInTray = true;
  #isQuitting = false;
  #lingering: NodeJS.Timeout | undefined;
  /** Waits for the next page; null once that has taken it. */
  #inheritance: Inheritance | null = {};

  constructor(profile: string) {
    super();
    this.memory = new Memory(profile);
    nativeTheme.themeSource = this.memory.values.theme ?? 'system';
    app.on('before-quit', () => (this.#isQuitting = true));
    app.on('window-all-closed', () => this.closesToTray || app.quit());
    this.launched = startsHidden(app) ? Promise.resolve() : this.#open();
  }

  get native(): BrowserWindow | null {
    return this.#native;
  }

  get isInTray(): boolean {
    return this.#isInTray;
  }

  get isQuitting(): boolean {
    return this.#isQuitting;
  }

  show(): void {
    if (this.#isQuitting) return;
    if (!this.#native) return void this.#open().catch(console.error);
    if (this.#native.isMinimized()) this.#native.restore();
    this.#setInTray(false);
    this.#native.show();
  }

  /** Shows the window, and has the page carry out a command of the menu. */
  command(command: CommandName): void {
    this.show();
    if (this.#inheritance) this.#inheritance.command = command;
    else this.send('command', command);
  }

  /** A window that cannot be seen is not kept up to date; it catches up when shown. */
  refresh(): void {
    if (this.#native?.isVisible()) this.send('changed');
  }

  send<Name extends keyof WindowEvents>(name: Name, ...event: WindowEvents[Name]): void {
    if (this.#native) sendEvent(this.#native.webContents, name, event);
  }

  /** Closes the page, unless the person has come back since it was asked. Its state stays in memory alone. */
  handOver(state: PageState): void {
    if (!this.#isInTray) return;
    this.#inheritance = { state };
    this.#native?.destroy();
  }

  takeOver(): Inheritance {
    const inheritance = this.#inheritance ?? {};
    this.#inheritance = null;
    return inheritance;
  }

  #open(): Promise<void> {
    const native = (this.#native = createWindow(this.memory.values));
    native.on('show', () => this.send('changed')).on('restore', () => this.send('changed'));
    native.on('close', (event) => {
      this.memory.remember({ bounds: native.getNormalBounds(), maximized: native.isMaximized() });
      if (this.#isQuitting || !this.closesToTray) return;
      event.preventDefault();
      native.hide();
      this.#setInTray(true);
    });
    native.on('closed', () => {
      this.#native = null;
      clearInterval(this.#lingering);
    });
    const loading = loadPage(native);
    this.#setInTray(false);
    return loading;
  }

  #setInTray(isInTray: boolean): void {
    this.#isInTray = isInTray;
    clearInterval(this.#lingering);
    if (isInTray) this.#lingering = setInterval(() => this.send('unseen'), LINGER_MS);
    this.emit('presence');
  }
}
