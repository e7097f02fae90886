import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { app, dialog, Menu } from 'electron';
import { reportOf } from '../../shared/problem.ts';
import { dataFolder } from '../engine/data-folder.ts';
import { answerRequests } from './ipc.ts';
import { MainWindow } from './main-window.ts';
import { forbidNameLookups } from './sandbox.ts';

/** Opens the window first: its process starts while the engine is still loading here. */
async function start(): Promise<void> {
  const profile = join(dataFolder(), 'window');
  mkdirSync(profile, { recursive: true, mode: 0o700 });
  // The single-instance lock lives in this folder too, so each data folder gets its own instance.
  app.setPath('userData', profile);
  if (!app.requestSingleInstanceLock()) return app.quit();

  forbidNameLookups();
  Menu.setApplicationMenu(null);
  await app.whenReady();

  const window = new MainWindow(profile);
  app.on('second-instance', () => window.show());
  app.on('activate', () => window.show());

  const services = import('./services.ts').then(({ startServices }) => startServices(window));
  answerRequests(window.native.webContents, async (name, request) => (await services)(name, request));
  await services;
}

start().catch((error: unknown) => {
  dialog.showErrorBox('Mailsift', reportOf(error).message);
  app.exit(1);
});
