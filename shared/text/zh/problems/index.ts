import { accounts } from './accounts.ts';
import { engine } from './engine.ts';
import { files } from './files.ts';
import { moves } from './moves.ts';
import { servers } from './servers.ts';

export const problems = { ...accounts, ...engine, ...files, ...moves, ...servers };
