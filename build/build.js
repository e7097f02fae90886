// `npm run build`: brings dist/ up to date. With --clean, nothing of earlier builds remains.
import { rmSync } from 'node:fs';
import { ensureBuilt } from './freshness.js';
import { DIST } from './launcher/places.js';
import { reportFailure } from './launcher/processes.js';

if (process.argv.includes('--clean')) rmSync(DIST, { recursive: true, force: true });
await ensureBuilt().catch(reportFailure);
