import { dialog, shell, type BrowserWindow } from 'electron';
import type { ShellRequests } from '../../shared/channels.ts';
import { t } from '../../shared/text/index.ts';
import type { TrainingPath } from '../../shared/training.ts';
import { dataFolder } from '../engine/data-folder.ts';
import type { EngineHost } from './engine-host.ts';

export function shellRequests(host: EngineHost, window: BrowserWindow): ShellRequests {
  let surveyed: { paths: TrainingPath[]; accountId: number | null } | null = null;
  const realEngine = () => {
    host.refuseInSample();
    return host.real();
  };

  return {
    openSample: () => host.openSample(),
    closeSample: () => host.closeSample(),
    floodSample: () => host.floodSample(),
    openLink: ({ url }) => shell.openExternal(new URL(url).href),
    async openWayOut(sender) {
      const leaving = await (await host.shown()).requests.takeWayOut(sender);
      await shell.openExternal(leaving.address);
      return leaving;
    },
    showDataFolder: async () => void (await shell.openPath(dataFolder())),

    async surveyFiles({ label, accountId, pick }) {
      const engine = await realEngine();
      const { canceled, filePaths } = await dialog.showOpenDialog(window, {
        title: t(`training.${label ?? 'mailbox'}`),
        properties: [pick === 'files' ? 'openFile' : 'openDirectory', 'multiSelections', 'showHiddenFiles'],
      });
      surveyed = canceled ? null : { paths: filePaths.map((path) => ({ path, label })), accountId };
      return surveyed && engine.survey(surveyed.paths, accountId);
    },

    async learnFromFiles() {
      const engine = await realEngine();
      return surveyed && engine.train(surveyed.paths, surveyed.accountId);
    },

    async exportData() {
      const engine = await realEngine();
      const { canceled, filePath } = await dialog.showSaveDialog(window, {
        title: t('data.export'),
        defaultPath: `${new Date().toISOString().slice(0, 10)}.mailsift`,
        properties: ['showOverwriteConfirmation'],
      });
      if (canceled) return null;
      await engine.exportData(filePath);
      return { path: filePath };
    },

    async importData() {
      const engine = await realEngine();
      const { canceled, filePaths } = await dialog.showOpenDialog(window, {
        title: t('data.import'),
        properties: ['openFile'],
      });
      if (canceled) return null;
      return { ...(await engine.importData(filePaths[0])), path: filePaths[0] };
    },
  };
}
