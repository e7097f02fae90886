import { dialog, shell } from 'electron';
import type { ShellRequests } from '../../shared/channels.ts';
import { t } from '../../shared/text/index.ts';
import type { TrainingPath } from '../../shared/training.ts';
import { dataFolder } from '../engine/data-folder.ts';
import type { EngineHost } from './engine-host.ts';
import type { MainWindow } from './main-window.ts';

export function shellRequests(host: EngineHost, window: MainWindow): ShellRequests {
  let surveyed: { paths: TrainingPath[]; accountId: number | null } | null = null;
  const realEngine = () => {
    host.refuseInSample();
    return host.real();
  };

  // Only the page asks for a dialog, and it is not closed while it waits for an answer.
  const parent = () => window.native!;

  return {
    handOver: ({ state }) => Promise.resolve(window.handOver(state)),
    takeOver: () => Promise.resolve(window.takeOver()),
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
      const { canceled, filePaths } = await dialog.showOpenDialog(parent(), {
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
      const { canceled, filePath } = await dialog.showSaveDialog(parent(), {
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
      const { canceled, filePaths } = await dialog.showOpenDialog(parent(), {
        title: t('data.import'),
        properties: ['openFile'],
      });
      if (canceled) return null;
      return { ...(await engine.importData(filePaths[0])), path: filePaths[0] };
    },
  };
}
