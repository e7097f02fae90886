import { Menu, type MenuItemConstructorOptions as Item } from 'electron';
import { COMMAND_KEYS, type CommandName } from '../../shared/commands.ts';
import { t } from '../../shared/text/index.ts';
import type { MainWindow } from './main-window.ts';

const isMac = process.platform === 'darwin';
const separator: Item = { type: 'separator' };

type Role =
  'undo' | 'cut' | 'copy' | 'paste' | 'selectAll' | 'zoomIn' | 'zoomOut' | 'resetZoom' | 'close' | 'quit';
const role = (name: Role): Item => ({ role: name, label: t(`menu.${name}`) });

export function installMenu(window: MainWindow): void {
  function command(name: CommandName): Item {
    const [key] = COMMAND_KEYS[name];
    return {
      id: name,
      label: t(`command.${name}`),
      // The page handles keys, since it knows when the person is typing; the menu only displays them.
      // macOS cannot display a key without taking it, so bare letters are left out there.
      accelerator: isMac && !key.startsWith('Mod') ? undefined : key.replace('Mod', 'CmdOrCtrl'),
      registerAccelerator: false,
      click: () => window.command(name),
    };
  }
  const commands = (...names: CommandName[]) => names.map(command);

  const menus: Item[] = [
    {
      label: t('menu.file'),
      submenu: [...commands('syncNow', 'settings'), separator, role('close'), role('quit')],
    },
    {
      label: t('menu.edit'),
      submenu: [role('undo'), separator, role('cut'), role('copy'), role('paste'), role('selectAll')],
    },
    {
      label: t('menu.view'),
      submenu: [
        ...commands('showUnsure', 'showSpam', 'showRescue', 'showInbox', 'showSubscriptions', 'search'),
        separator,
        role('zoomIn'),
        { ...role('zoomIn'), accelerator: 'CmdOrCtrl+=', visible: false },
        role('zoomOut'),
        role('resetZoom'),
      ],
    },
    {
      label: t('menu.message'),
      submenu: [
        ...commands('markSpam', 'markGood', 'undo'),
        separator,
        ...commands('keep', 'later', 'stop'),
        separator,
        ...commands('next', 'previous', 'select', 'selectAll'),
      ],
    },
    { label: t('menu.help'), role: 'help', submenu: commands('help') },
  ];
  Menu.setApplicationMenu(Menu.buildFromTemplate(isMac ? [{ role: 'appMenu' }, ...menus] : menus));
}
