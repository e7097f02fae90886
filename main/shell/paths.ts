import { join } from 'node:path';
import { app } from 'electron';

/** A file that the build put in `dist`. */
export const builtFile = (...parts: string[]): string => join(app.getAppPath(), 'dist', ...parts);
