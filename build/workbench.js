import { existsSync } from 'node:fs';
import { ensureBuilt } from './freshness.js';
import { ensureSegmenter } from './launcher/dependencies.js';
import { hasCommand } from './launcher/processes.js';
import { ensureElectron, executableIn } from './launcher/runtime.js';
import { installElectronLibraries, installSystemPackages } from './launcher/system-packages.js';

/** What it takes to run an IMAP server and a window. */
const COMMON_PACKAGES = {
  'dovecot-imapd': '/usr/lib/dovecot/imap',
  openssl: 'openssl',
  xvfb: 'xvfb-run',
  xauth: 'xauth',
  'fonts-noto-cjk': '/usr/share/fonts/opentype/noto/NotoSansCJK-Regular.ttc',
};

export const ON_LINUX = process.platform === 'linux';
export const IN_VIRTUAL_DISPLAY = ON_LINUX ? ['xvfb-run', '-a', '-s', '-screen 0 1920x1200x24'] : [];

/**
 * Builds the app and installs what is missing. Gives Electron, and the environment in which it acts as Node.
 * @param {Record<string, string>} packages Further Debian packages, each with a command or file that shows it is there.
 */
export async function prepareWorkbench(packages) {
  await ensureBuilt();
  const missing = Object.entries({ ...COMMON_PACKAGES, ...packages })
    .filter(([, sign]) => !(sign.startsWith('/') ? existsSync(sign) : hasCommand(sign)))
    .map(([name]) => name);
  if (ON_LINUX && missing.length > 0) await installSystemPackages(missing);
  await ensureSegmenter();
  const electron = executableIn(await ensureElectron());
  await installElectronLibraries(electron);
  return { electron, env: { ...process.env, ELECTRON_RUN_AS_NODE: '1', WAYLAND_DISPLAY: undefined } };
}
