import { expect, test, vi } from 'vitest';
import { configuration } from '../../../build/packaging/configuration.js';
import { introduceToSystem, startsHidden } from '../../../main/shell/platform.ts';

const packaged = () => configuration({ output: 'release', electronDist: 'electron' });

test("Windows is given the installer's id for the app, without which it shows no notification", () => {
  const idsOn = (platform, isPackaged) => {
    const ids = [];
    introduceToSystem(
      { isPackaged, setAppUserModelId: (id) => ids.push(id) },
      { platform, execPath: 'e.exe' },
    );
    return ids;
  };
  expect(idsOn('win32', true)).toEqual([packaged().appId]);
  expect(idsOn('win32', false)).toEqual(['e.exe']);
  expect(idsOn('linux', true)).toEqual([]);
});

test.each([
  ['darwin', [], true, true],
  ['darwin', [], false, false],
  ['win32', ['--hidden'], false, true],
  ['linux', [], true, false],
])('on %s with %j, opened at login: %s, the window starts hidden: %s', (platform, argv, atLogin, hidden) => {
  const app = { getLoginItemSettings: () => ({ wasOpenedAtLogin: atLogin }) };
  expect(startsHidden(app, { platform, argv })).toBe(hidden);
});

test('the macOS app is signed ad hoc unless a certificate is named, since an unsigned one cannot notify', () => {
  vi.stubEnv('CSC_LINK', '').stubEnv('CSC_NAME', '');
  expect(packaged().mac).toMatchObject({ identity: '-', hardenedRuntime: false });
  vi.stubEnv('CSC_NAME', 'Developer ID');
  expect(packaged().mac).not.toHaveProperty('identity');
  vi.unstubAllEnvs();
});
