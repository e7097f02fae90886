/** The person corrects the mistakes that they see, or only reads. */
export const HABITS = ['corrects', 'reads'] as const;
export type Habit = (typeof HABITS)[number];
