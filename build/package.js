// `npm run package [-- FOLDER]`: packages the app for this platform, into release/ unless told otherwise.
import { cpSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { ALL_PARTS } from './freshness.js';
import { ensureDependencies, ensureSegmenter } from './launcher/dependencies.js';
import { ROOT, manifest } from './launcher/places.js';
import { reportFailure } from './launcher/processes.js';
import { ensureElectron } from './launcher/runtime.js';
import { configuration } from './packaging/configuration.js';
import { makeLinuxArchives } from './packaging/linux-archives.js';

/** @param {string} folder Receives a fresh build, with a manifest that names no dependencies. */
async function stageApp(folder) {
  const { bundle } = await import('./bundle.js');
  await bundle(join(folder, 'dist'), ALL_PARTS);
  const kept = [
    'name',
    'productName',
    'desktopName',
    'version',
    'description',
    'author',
    'license',
    'type',
    'main',
  ];
  writeFileSync(join(folder, 'package.json'), JSON.stringify(manifest(), kept, 2));
  cpSync(join(ROOT, 'LICENSE'), join(folder, 'LICENSE'));
  cpSync(join(ROOT, 'build', 'launcher', 'lifeline.cjs'), join(folder, 'lifeline.cjs'));
}

/** @param {string} output */
async function packageApp(output) {
  await ensureDependencies();
  await ensureSegmenter();
  const config = configuration({ output, electronDist: await ensureElectron() });
  const scratch = mkdtempSync(join(tmpdir(), 'mailsift-package-'));
  try {
    const projectDir = join(scratch, 'app');
    await stageApp(projectDir);
    const { build } = await import('electron-builder');
    const made = await build({ projectDir, config, publish: 'never' });
    if (process.platform === 'linux') {
      const folder = join(
        output,
        process.arch === 'x64' ? 'linux-unpacked' : `linux-${process.arch}-unpacked`,
      );
      made.push(folder, ...(await makeLinuxArchives({ folder, output, scratch })));
    }
    console.log(made.join('\n'));
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

await packageApp(resolve(ROOT, process.argv[2] ?? 'release')).catch(reportFailure);
