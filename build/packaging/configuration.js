import { existsSync, readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT, manifest } from '../launcher/places.js';

const ICON = join(ROOT, 'build', 'icons', 'icon.png');
const here = (/** @type {string} */ name) => join(import.meta.dirname, name);

/** The parts of the packages that cannot be bundled which this platform needs at run time. */
function nativePackages() {
  const keyrings = readdirSync(join(ROOT, 'node_modules', '@napi-rs')).filter((name) =>
    name.startsWith('keyring'),
  );
  const needed = {
    'better-sqlite3': ['lib/**', `prebuilds/${process.platform}-${process.arch}.node`],
    nodejieba: ['index.js', 'build/Release/nodejieba.node', 'submodules/cppjieba/dict/*.utf8'],
    ...Object.fromEntries(keyrings.map((name) => [`@napi-rs/${name}`, ['*.js', '*.node']])),
  };
  return Object.entries(needed).map(([name, files]) => ({
    from: join(ROOT, 'node_modules', name),
    to: `app/node_modules/${name}`,
    filter: ['package.json', 'LICENSE*', ...files],
  }));
}

/** @param {string} electronDist */
function versionOf(electronDist) {
  const file = join(electronDist, 'version');
  return existsSync(file) ? readFileSync(file, 'utf8').trim() : manifest().devDependencies.electron;
}

/** macOS shows no notification from an unsigned app. The hardened runtime would not load one signed ad hoc. */
const macSigning = () =>
  process.env.CSC_LINK || process.env.CSC_NAME ? {} : { identity: '-', hardenedRuntime: false };

/**
 * @param {{ output: string, electronDist: string }} folders
 * @returns {import('electron-builder').Configuration}
 */
export function configuration({ output, electronDist }) {
  return {
    appId: 'app.mailsift.Mailsift',
    copyright: 'Copyright © The Mailsift authors',
    artifactName: '${name}-${version}-${os}-${arch}.${ext}',
    directories: { output },
    electronDist,
    electronVersion: versionOf(electronDist),
    electronLanguages: ['en-US', 'zh-CN', 'en', 'zh_CN'],
    // The bundle is a handful of files, and nodejieba cannot read its dictionaries from an archive.
    asar: false,
    // The native packages use Node-API, so they run in Electron as they are.
    beforeBuild: () => false,
    extraResources: nativePackages(),
    publish: null,
    linux: {
      target: 'dir',
      executableName: 'mailsift-app',
      icon: ICON,
      extraFiles: { from: here('mailsift-linux.sh'), to: 'mailsift' },
    },
    mac: {
      target: ['dmg', 'zip'],
      ...macSigning(),
      category: 'public.app-category.productivity',
      icon: ICON,
      extraResources: { from: here('mailsift-mac.sh'), to: 'bin/mailsift' },
    },
    win: {
      target: ['nsis', 'zip'],
      icon: ICON,
      extraResources: { from: here('mailsift.cmd'), to: 'bin/mailsift.cmd' },
    },
  };
}
