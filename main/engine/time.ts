export const SECOND = 1000;
export const MINUTE = 60 * SECOND;
export const DAY = 24 * 60 * MINUTE;

/** Long enough for the charts, and for a message that returns to be recognised. */
export const GONE_MAIL_KEPT = 35 * DAY;

/** The time by which mail ages. A trial of weeks of use replaces it. */
export const clock = { now: (): number => Date.now() };
