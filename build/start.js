// `npm start`: opens the window, passing further arguments on to Electron.
import { openWindow } from './launcher/launch.js';
import { reportFailure } from './launcher/processes.js';

await openWindow(process.argv.slice(2)).catch(reportFailure);
