import { accounts } from './accounts.ts';
import { app } from './app.ts';
import { away } from './away.ts';
import { connection } from './connection.ts';
import { grounds } from './grounds.ts';
import { lessons } from './lessons.ts';
import { review } from './review.ts';
import { settings } from './settings.ts';
import { training } from './training.ts';
import { subscriptions } from './subscriptions.ts';

export const en = {
  ...app,
  ...accounts,
  ...away,
  ...connection,
  ...grounds,
  ...lessons,
  ...review,
  ...settings,
  ...subscriptions,
  ...training,
};
