import { accounts } from './accounts.ts';
import { engine } from './engine.ts';
import { files } from './files.ts';
import { servers } from './servers.ts';

export const problems = { ...accounts, ...engine, ...files, ...servers };
