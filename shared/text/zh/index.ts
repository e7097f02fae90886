import { accounts } from './accounts.ts';
import { app } from './app.ts';
import { review } from './review.ts';
import { settings } from './settings.ts';

export const zh = { ...app, ...accounts, ...review, ...settings };
