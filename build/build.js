// `npm run bundle`: brings dist/ up to date.
import { ensureBuilt } from './freshness.js';
import { reportFailure } from './launcher/processes.js';

await ensureBuilt().catch(reportFailure);
