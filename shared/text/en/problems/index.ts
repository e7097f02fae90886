import { accounts } from './accounts.ts';
import { engine } from './engine.ts';
import { files } from './files.ts';
import { moves } from './moves.ts';
import { servers } from './servers.ts';

/**
 * Every failure's sentence, under `code` or `code/case`. `{{said}}` is a server's own words. `{{detail}}` is
 * the English of a library or the system, which translations leave out.
 */
export const problems = { ...accounts, ...engine, ...files, ...moves, ...servers };
