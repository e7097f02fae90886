export const SECOND = 1000;
export const MINUTE = 60 * SECOND;
export const DAY = 24 * 60 * MINUTE;

/** The time by which mail ages. A trial of weeks of use replaces it. */
export const clock = { now: (): number => Date.now() };
