import { enableCompileCache } from 'node:module';
import { join } from 'node:path';
import { app, dialog, Menu, session } from 'electron';
import { reportOf } from '../../shared/problem.ts';
import { dataFolder, privateFolder } from '../engine/data-folder.ts';
import { answerRequests } from './ipc.ts';
import { MainWindow } from './main-window.ts';
import { introduceToSystem } from './platform.ts';
import { confineSession, forbidNameLookups } from './sandbox.ts';

/** Opens the window first: its process starts while the engine is still loading here. */
async function start(): Promise<void> {
  const profile = privateFolder(join(privateFolder(dataFolder()), 'window'));
  // The single-instance lock lives in this folder too, so each data folder gets its own instance.
  app.setPath('userData', profile);
  if (!app.requestSingleInstanceLock()) return app.quit();

  enableCompileCache(join(profile, 'compiled'));
  introduceToSystem(app);
  forbidNameLookups();
  Menu.setApplicationMenu(null);
  await app.whenReady();

  confineSession(session.defaultSession);
  const window = new MainWindow(profile);
  app.on('second-instance', () => window.show());
  app.on('activate', () => window.show());

  // Loading the engine occupies this thread, which Chromium needs until it has handed the page over.
  const services = window.launched
    .then(() => import('./services.ts'))
    .then(({ startServices }) => startServices(window));
  answerRequests(
    () => window.native?.webContents,
    async (name, request) => (await services)(name, request),
  );
  await services;
}

start().catch((error: unknown) => {
  dialog.showErrorBox('Mailsift', reportOf(error).message);
  app.exit(1);
});
