import * as fc from 'fast-check';
import { onTestFinished, test } from 'vitest';
import { ACCIDENTS, DECISIONS, EVENTS, startLife } from '../../support/accidents.ts';
import { startDovecot } from '../../support/dovecot.ts';

const STORIES = Number(process.env.MAILSIFT_STORIES ?? 8);
const SEED = Number(process.env.MAILSIFT_SEED ?? 1);

const step = (types, more = {}) =>
  fc.record({ type: fc.constantFrom(...types), which: fc.nat(63), ...more }, { noNullPrototype: true });
const accident = step(ACCIDENTS, { meanwhile: fc.array(step(EVENTS), { maxLength: 3 }) });
const story = fc.array(fc.oneof(step(EVENTS), step(DECISIONS), accident), { minLength: 10, maxLength: 16 });

test(
  `in ${STORIES} random stories, meanings follow from what was seen, accidents leave no trace and rescued mail stays`,
  { timeout: 120_000 + STORIES * 30_000 },
  async () => {
    const server = await startDovecot();
    onTestFinished(() => server.stop());
    async function live(steps) {
      const life = await startLife(server);
      for (const next of steps) await life.play(next);
      await life.end();
    }
    await fc.assert(fc.asyncProperty(story, live), {
      seed: SEED,
      numRuns: STORIES,
      unbiased: true,
      endOnFailure: true,
    });
  },
);
