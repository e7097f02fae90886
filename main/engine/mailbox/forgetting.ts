import type { Context } from '../context.ts';
import { clock, DAY, GONE_MAIL_KEPT } from '../time.ts';
import { derive } from '../learner/meanings.ts';

/** Forgets mail that has long left its server, and leaves no trace of its text in the data folder. */
export async function forgetOldMail({
  store,
  bulk,
  model,
}: Pick<Context, 'store' | 'bulk' | 'model'>): Promise<void> {
  // By whole days, so that the file is rewritten once a day at most.
  const time = Math.floor((clock.now() - GONE_MAIL_KEPT) / DAY) * DAY;
  const { upkeep, examples, observations } = store;
  const textsRemoved = await bulk.write(() => {
    const copies = upkeep.forgetGoneBefore(time);
    const lost = upkeep.takeLostBefore(time);
    for (const { task, fingerprint } of lost) {
      const example = examples.find(task, fingerprint);
      if (example?.label === 'spam' || example?.source === 'import') continue;
      observations.forgetText(task, fingerprint);
      derive(store, task, [fingerprint]);
    }
    const idle = upkeep.forgetIdleBefore(time);
    return copies + lost.length + idle > 0 ? copies + upkeep.removeOrphans() : 0;
  });
  if (textsRemoved === 0) return;
  await bulk.scrub();
  await model.learn();
  await model.save();
}
