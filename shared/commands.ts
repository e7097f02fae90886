/** Each command's keys, the best known first. `Mod` is Cmd on macOS and Ctrl elsewhere. */
export const COMMAND_KEYS = {
  next: ['j'],
  previous: ['k'],
  select: ['x'],
  selectAll: ['Mod+a'],
  markSpam: ['!'],
  markGood: ['g'],
  keep: ['e'],
  later: ['l'],
  stop: ['s'],
  undo: ['z', 'Mod+z'],
  search: ['/', 'Mod+f'],
  showUnsure: ['Mod+1'],
  showSpam: ['Mod+2'],
  showRescue: ['Mod+3'],
  showInbox: ['Mod+4'],
  showSubscriptions: ['Mod+5'],
  syncNow: ['Mod+r'],
  settings: ['Mod+,'],
  help: ['?'],
} as const satisfies Record<string, readonly string[]>;

export type CommandName = keyof typeof COMMAND_KEYS;

export const COMMAND_NAMES = Object.keys(COMMAND_KEYS) as CommandName[];
