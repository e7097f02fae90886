// `npm run measure:learning -- CORPUS...`: prints the tables in docs/measurements/learning.md.
import { join } from 'node:path';
import { ROOT } from './launcher/places.js';
import { endLike, handOver, reportFailure } from './launcher/processes.js';
import { prepareWorkbench } from './workbench.js';

/** @param {string[]} corpora */
async function measure(corpora) {
  const { electron, env } = await prepareWorkbench({});
  const script = join(ROOT, 'test', 'measure', 'learning.ts');
  endLike(await handOver(electron, [script, ...corpora], { cwd: process.env.INIT_CWD, env }));
}

await measure(process.argv.slice(2)).catch(reportFailure);
