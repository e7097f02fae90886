// electron-builder downloads 7-Zip and fpm to make these two. The system's tar and dpkg-deb need no network.
import { chmodSync, cpSync, mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { ROOT, manifest } from '../launcher/places.js';
import { hasCommand, say, step } from '../launcher/processes.js';
import { ELECTRON_LIBRARIES } from '../launcher/system-packages.js';

const { version, description, author } = manifest();
const DEBIAN_ARCH = process.arch === 'x64' ? 'amd64' : process.arch;

/**
 * @param {string} folder
 * @param {string} output
 */
async function makeTarball(folder, output) {
  const name = `mailsift-${version}-linux-${process.arch}`;
  const file = join(output, `${name}.tar.gz`);
  const rename = `--transform=s,^${basename(folder)},${name},`;
  await step('tar', [
    '-czf',
    file,
    '--owner=0',
    '--group=0',
    '--mode=a+rX',
    rename,
    '-C',
    dirname(folder),
    basename(folder),
  ]);
  return file;
}

/** @param {number} kilobytes */
function controlFile(kilobytes) {
  // nodejieba was compiled here, against this system's C library.
  const { header } = /** @type {{ header: { glibcVersionRuntime: string } }} */ (process.report.getReport());
  return `Package: mailsift
Version: ${version}
Architecture: ${DEBIAN_ARCH}
Maintainer: ${author}
Installed-Size: ${kilobytes}
Depends: libc6 (>= ${header.glibcVersionRuntime}), libstdc++6, ${ELECTRON_LIBRARIES.join(', ')}
Recommends: gnome-keyring | keepassxc, fonts-noto-cjk, xdg-utils
Section: mail
Priority: optional
Description: ${description}
 Mailsift watches IMAP accounts, moves spam to Junk and learns from corrections,
 in English and Chinese. It has a window and a command line.
`;
}

/**
 * @param {string} folder
 * @param {string} output
 * @param {string} tree A new folder, which stands for `/`.
 */
async function makeDeb(folder, output, tree) {
  const contents = {
    'opt/Mailsift': folder,
    'usr/share/applications/mailsift.desktop': join(import.meta.dirname, 'mailsift.desktop'),
    'usr/share/icons/hicolor/scalable/apps/mailsift.svg': join(ROOT, 'build', 'icons', 'icon.svg'),
    'usr/share/pixmaps/mailsift.png': join(ROOT, 'build', 'icons', 'icon.png'),
    'usr/share/doc/mailsift/copyright': join(ROOT, 'LICENSE'),
  };
  for (const [path, source] of Object.entries(contents))
    cpSync(source, join(tree, path), { recursive: true });
  for (const path of ['usr/bin', 'DEBIAN']) mkdirSync(join(tree, path));
  symlinkSync('../../opt/Mailsift/mailsift', join(tree, 'usr/bin/mailsift'));
  writeFileSync(join(tree, 'DEBIAN/control'), controlFile(parseInt(await step('du', ['-sk', tree]))));
  await step('chmod', ['-R', 'u=rwX,go=rX', tree]);
  // Where the system denies user namespaces, as Ubuntu 24.04 does, Chromium's sandbox starts through this helper.
  chmodSync(join(tree, 'opt/Mailsift/chrome-sandbox'), 0o4755);

  const file = join(output, `mailsift_${version}_${DEBIAN_ARCH}.deb`);
  await step('dpkg-deb', ['--root-owner-group', '-Zgzip', '-z6', '--build', tree, file]);
  return file;
}

/**
 * Packs electron-builder's Linux folder, and gives the files made.
 * @param {{ folder: string, output: string, scratch: string }} folders
 */
export function makeLinuxArchives({ folder, output, scratch }) {
  const archives = [makeTarball(folder, output)];
  if (hasCommand('dpkg-deb')) archives.push(makeDeb(folder, output, join(scratch, 'deb')));
  else say('making no .deb, because dpkg-deb is not installed');
  return Promise.all(archives);
}
