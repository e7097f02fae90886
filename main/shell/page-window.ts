import { basename } from 'node:path';
import { BrowserWindow, nativeTheme, screen, type Rectangle } from 'electron';
import type { Remembered } from './memory.ts';
import { builtFile } from './paths.ts';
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

/** A confined window, where the last one was. */
export function createWindow({ bounds, maximized }: Remembered): BrowserWindow {
  const window = new BrowserWindow({
    ...(bounds && isOnScreen(bounds) ? bounds : DEFAULT_SIZE),
    minWidth: 640,
    minHeight: 480,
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
  if (maximized) window.maximize();
  confine(window.webContents);
  // Sorting goes on in this process, so a page that has crashed only needs loading again.
  window.webContents.on('render-process-gone', (_event, { reason }) => {
    if (reason === 'crashed' || reason === 'oom') window.reload();
  });
  return window;
}

/** Settles once the page's own process has its files. */
export function loadPage(window: BrowserWindow): Promise<void> {
  return new Promise((resolve, reject) => {
    const { webRequest } = window.webContents.session;
    const awaited = new Set(PAGE_FILES);
    webRequest.onCompleted(({ url }) => {
      if (!awaited.delete(basename(url)) || awaited.size > 0) return;
      webRequest.onCompleted(null);
      resolve();
    });
    // Closing cuts the loading short. That is no failure, and an error box would hold up quitting.
    let closing = false;
    window.once('close', () => (closing = true));
    window.loadFile(builtFile('renderer', 'index.html')).then(resolve, (error: Error) => {
      if (!closing) reject(error);
    });
  });
}
