// `npm run bench -- CORPUS...`: installs what the benchmark needs, and runs it.
import { join } from 'node:path';
import { ROOT } from './launcher/places.js';
import { endLike, handOver, reportFailure } from './launcher/processes.js';
import { IN_VIRTUAL_DISPLAY, prepareWorkbench } from './workbench.js';

const PEERS = {
  isync: 'mbsync',
  bogofilter: 'bogofilter',
  'liblinear-tools': 'liblinear-train',
  time: '/usr/bin/time',
};

/** @param {string[]} benchArgs */
async function bench(benchArgs) {
  if (process.platform !== 'linux') throw new Error('The benchmark runs on Linux only.');
  const { electron, env } = await prepareWorkbench(PEERS);
  const [command, ...args] = [...IN_VIRTUAL_DISPLAY, electron, join(ROOT, 'test', 'bench', 'main.ts')];
  endLike(await handOver(command, [...args, ...benchArgs], { cwd: process.env.INIT_CWD, env }));
}

await bench(process.argv.slice(2)).catch(reportFailure);
