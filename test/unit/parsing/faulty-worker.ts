import { serve } from '../../../main/engine/workers/parsing/serve.ts';
import { parseHeading, parseMail } from '../../../main/mail/parse-mail.ts';
import { serialised } from '../../../main/mail/unreadable.ts';

/** The real parser, but for messages whose subject names a way to fail. The sender's name fails the headers. */
const FAULTS = {
  spin() {
    for (;;);
  },
  wait: () => new Promise(() => {}),
  throw: () => Promise.reject(new Error('Broken')),
  exit: () => process.exit(1),
  hoard() {
    for (const hoard = []; ;) hoard.push(new Array(100_000).fill(0));
  },
  // Off the processor, as a thread is on a loaded machine.
  starve: () => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 2200),
};

serve({
  async parse(source) {
    const mail = await parseMail(source);
    await FAULTS[mail.summary.subject]?.();
    return serialised(mail);
  },
  async heading(source) {
    const mail = parseHeading(source);
    await FAULTS[mail.summary.fromName]?.();
    return serialised(mail);
  },
});
