import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Rectangle } from 'electron';
import type { Settings } from '../../shared/settings.ts';

export interface Remembered {
  bounds?: Rectangle;
  maximized?: boolean;
  /** A copy of the setting, to colour the window before the database is open. */
  theme?: Settings['theme'];
  lastReviewNoticeAt?: number;
  /** The floods, and the wanted messages in Junk, that there has been a notification of. */
  told?: string[];
}

/** What the shell keeps between runs. Losing it costs nothing but the window's place. */
export class Memory {
  readonly #file: string;
  #values: Remembered;

  constructor(folder: string) {
    this.#file = join(folder, 'window.json');
    try {
      this.#values = { ...(JSON.parse(readFileSync(this.#file, 'utf8')) as Remembered) };
    } catch {
      this.#values = {};
    }
  }

  get values(): Remembered {
    return this.#values;
  }

  remember(change: Remembered): void {
    const before = JSON.stringify(this.#values);
    this.#values = { ...this.#values, ...change };
    const after = JSON.stringify(this.#values);
    if (after === before) return;
    try {
      writeFileSync(this.#file, after, { mode: 0o600 });
    } catch (error) {
      console.error('The window could not be remembered:', error);
    }
  }
}
