// `npm run measure:NAME -- CORPUS...`: prints the tables in docs/measurements/NAME.md.
import { join } from 'node:path';
import { ROOT } from './launcher/places.js';
import { endLike, handOver, reportFailure } from './launcher/processes.js';
import { prepareWorkbench } from './workbench.js';

/** @param {string[]} args */
async function measure([name, ...corpora]) {
  const { electron, env } = await prepareWorkbench({});
  const script = join(ROOT, 'test', 'measure', `${name}.ts`);
  endLike(await handOver(electron, [script, ...corpora], { cwd: process.env.INIT_CWD, env }));
}

await measure(process.argv.slice(2)).catch(reportFailure);
