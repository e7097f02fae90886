import { DEFAULT_SETTINGS, type Settings } from '../../shared/settings.ts';
import type { Database } from './database.ts';

export function settingsIn(db: Database) {
  return {
    get: (): Settings => ({
      ...DEFAULT_SETTINGS,
      ...db.json<Partial<Settings>>('SELECT json_group_object(name, json(value)) FROM settings'),
    }),

    /** The settings that the person has made on this computer. */
    chosen: () => db.column<keyof Settings>('SELECT name FROM settings'),

    update(change: Partial<Settings>): void {
      for (const [name, value] of Object.entries(change)) {
        if (value !== undefined)
          db.run('INSERT OR REPLACE INTO settings VALUES (?, ?)', name, JSON.stringify(value));
      }
    },
  };
}
