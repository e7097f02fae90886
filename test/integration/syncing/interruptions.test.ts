import { afterAll, beforeAll, expect, test } from 'vitest';
import { WRITES } from '../../support/imap-proxy.ts';
import { startMailsift } from '../../support/syncing.ts';
import { checkAndClear, prepare, SERVER_KINDS, setUp } from '../../support/three-moves.ts';

let mailsift;
beforeAll(async () => void (mailsift = await startMailsift()));
afterAll(() => mailsift.stop());

test.for(SERVER_KINDS)(
  'a connection cut at any command of a sync, move, keyword write or undo loses and doubles nothing: %s',
  { timeout: 600_000 },
  async (kind) => {
    const { server, account } = await setUp(mailsift, kind);
    const cutAt = [];
    // A command that changes nothing has the same outcome whether it or its answer is lost.
    for (let [step, order] = [0, 'cut']; ;) {
      const round = `${order} ${step}`;
      await prepare(mailsift, account, round);
      let [sent, cutCommand] = [0, null];
      server.intercept = (command) => (sent++ === step ? (cutCommand = command) && order : undefined);
      const failure = await account.trySync();
      server.reset();
      if (cutCommand !== null) {
        expect(failure?.code, cutCommand).toBe('offline');
        await account.sync();
      }
      await checkAndClear(server, account, round);
      if (cutCommand === null) break;
      cutAt.push(`${order} ${cutCommand}`);
      [step, order] = order === 'cut' && WRITES.test(cutCommand) ? [step, 'cut after'] : [step + 1, 'cut'];
    }

    const lostAnswers = cutAt.filter((cut) => cut.startsWith('cut after')).map((cut) => cut.split(' ')[3]);
    const writes = { uidplus: ['COPY', 'EXPUNGE', 'STORE'], neither: ['COPY', 'STORE'] }[kind];
    expect(new Set(lostAnswers)).toEqual(new Set(writes ?? ['MOVE', 'STORE']));
  },
);
