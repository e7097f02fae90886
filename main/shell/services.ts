import { app, powerMonitor, shell } from 'electron';
import type { Requests } from '../../shared/channels.ts';
import { reportOf } from '../../shared/problem.ts';
import { Desktop } from './desktop.ts';
import { EngineHost } from './engine-host.ts';
import type { Answer } from './ipc.ts';
import type { MainWindow } from './main-window.ts';
import { checkRequest } from './request-schemas.ts';
import { shellRequests } from './shell-requests.ts';
import { throttled } from './throttled.ts';

const WINDOW_REFRESH_MS = 200;
const DESKTOP_REFRESH_MS = 1000;
/** Syncing loads the IMAP client and starts workers, so at launch it waits until the first list is drawn. */
const LONGEST_HEAD_START_MS = 2000;
const DRAWING_MS = 100;
/** Moves are journalled, so a server that is slow to say goodbye need not hold up quitting. */
const LONGEST_QUIT_MS = 3000;

/** Starts everything behind the window, and returns the function that answers its requests. */
export function startServices(window: MainWindow): Answer {
  const host = new EngineHost((url) => shell.openExternal(url));
  const ownRequests = shellRequests(host, window);
  const desktop = new Desktop(window, host);

  host.events.on(
    'changed',
    throttled(() => window.refresh(), WINDOW_REFRESH_MS),
  );
  host.events.on(
    'changed',
    throttled(() => void desktop.refresh(), DESKTOP_REFRESH_MS),
  );
  host.attend(!window.isInTray);
  window.on('presence', () => host.attend(!window.isInTray));
  // Opened while the page is still loading. A failure is met again, and told, at the page's first request.
  host.real().catch(() => {});

  host.events.on('training', (progress) => window.send('training', progress));
  powerMonitor.on('resume', () => void host.real().then((engine) => engine.wake(), console.error));
  app.once('will-quit', (event) => {
    event.preventDefault();
    setTimeout(() => app.exit(), LONGEST_QUIT_MS);
    void host.close().then(() => app.exit());
  });
  setTimeout(() => void host.startSorting(), LONGEST_HEAD_START_MS);

  return async (uncheckedName, uncheckedRequest) => {
    try {
      const { name, request } = checkRequest(uncheckedName, uncheckedRequest);
      if (name === 'addAccount') host.refuseInSample();
      const handlers: Partial<Requests> = name in ownRequests ? ownRequests : (await host.shown()).requests;
      const value: unknown = await Reflect.apply(handlers[name]!, handlers, [request]);
      // The theme and language should change with the click, not at the next throttled refresh.
      if (name === 'updateSettings') await desktop.refresh();
      if (name !== 'overview' && name !== 'takeOver') setTimeout(() => void host.startSorting(), DRAWING_MS);
      return { value };
    } catch (error) {
      return { problem: reportOf(error) };
    }
  };
}
