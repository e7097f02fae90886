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
/** Moves are journalled, so a server that is slow to say goodbye need not hold up quitting. */
const LONGEST_QUIT_MS = 3000;

/** Starts everything behind the window, and returns the function that answers its requests. */
export function startServices(window: MainWindow): Answer {
  const host = new EngineHost((url) => shell.openExternal(url));
  const ownRequests = shellRequests(host, window.native);
  const desktop = new Desktop(window, host);

  host.events.on(
    'changed',
    throttled(() => window.send('changed'), WINDOW_REFRESH_MS),
  );
  host.events.on(
    'changed',
    throttled(() => void desktop.refresh(), DESKTOP_REFRESH_MS),
  );
  host.events.on('training', (progress) => window.send('training', progress));
  powerMonitor.on('resume', () => void host.real().then((engine) => engine.wake(), console.error));
  app.once('will-quit', (event) => {
    event.preventDefault();
    setTimeout(() => app.exit(), LONGEST_QUIT_MS);
    void host.close().then(() => app.exit());
  });
  void desktop.refresh();

  return async (uncheckedName, uncheckedRequest) => {
    try {
      const { name, request } = checkRequest(uncheckedName, uncheckedRequest);
      if (name === 'addAccount') host.refuseInSample();
      const handlers: Partial<Requests> = name in ownRequests ? ownRequests : (await host.shown()).requests;
      const value: unknown = await Reflect.apply(handlers[name]!, handlers, [request]);
      // The theme and language should change with the click, not at the next throttled refresh.
      if (name === 'updateSettings') await desktop.refresh();
      return { value };
    } catch (error) {
      return { problem: reportOf(error) };
    }
  };
}
