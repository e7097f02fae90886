import * as fc from 'fast-check';
import { onTestFinished, test } from 'vitest';
import { MailStory } from '../../support/mail-story.ts';
import { startMailsift, startServer } from '../../support/syncing.ts';

const STORIES = Number(process.env.MAILSIFT_STORIES ?? 30);
const SEED = Number(process.env.MAILSIFT_SEED ?? 1);
/** Starting an engine costs more than a story does, so several accounts share one. */
const STORIES_PER_ENGINE = 50;
const KINDS = ['full', 'uidplus', 'neither'];

const event = (type, fields = {}) =>
  fc.record({ type: fc.constant(type), ...fields }, { noNullPrototype: true });
const which = fc.nat(255);
const folder = fc.constantFrom('INBOX', 'INBOX', 'Junk');
const to = fc.constantFrom('INBOX', 'INBOX', 'Junk', 'Junk', 'Archive', 'Trash');
const moment = { step: fc.nat(24), onWrites: fc.boolean() };
const flags = fc.constantFrom([], [], ['\\Seen']);
const deliver = event('deliver', { spam: fc.constantFrom(true, true, false), folder, flags });
const move = event('move', { which, to });
const purge = event('purge', { which });

const WEIGHTED = [
  [20, deliver],
  [8, event('duplicate', { which, folder })],
  [14, move],
  [8, event('copyThenDelete', { which, to, syncBetween: fc.boolean(), expunge: fc.boolean() })],
  [5, purge],
  [8, event('flag', { which, flag: fc.constantFrom('\\Seen', '\\Flagged', '$Junk', '$NotJunk') })],
  [22, event('mark', { which, label: fc.constantFrom('spam', 'good') })],
  [12, event('undo', { which })],
  [14, event('sync')],
  [22, event('disconnect', { ...moment, order: fc.constantFrom('cut', 'cut after', 'cut after') })],
  [8, event('race', { ...moment, event: fc.oneof(deliver, move, purge) })],
  [7, event('renumber', { folder: fc.constantFrom('INBOX', 'Junk', 'Archive') })],
  [1, event('restart')],
];
const events = fc.array(fc.oneof(...WEIGHTED.map(([weight, arbitrary]) => ({ weight, arbitrary }))), {
  minLength: 6,
  maxLength: 16,
  size: 'max',
});

test(
  `${STORIES} random stories lose, double, misplace and wrongly teach nothing`,
  { timeout: 120_000 + STORIES * 20_000 },
  async () => {
    const servers = await Promise.all(KINDS.map((kind) => startServer(kind)));
    let [mailsift, played] = [await startMailsift(), 0];
    onTestFinished(() => mailsift.stop().then(() => Promise.all(servers.map((server) => server.stop()))));

    async function play(kind, happenings) {
      if (++played % STORIES_PER_ENGINE === 0) mailsift = await mailsift.stop().then(() => startMailsift());
      const server = servers[KINDS.indexOf(kind)];
      const account = await mailsift.connect(server);
      const story = new MailStory(mailsift, server, account);
      try {
        await story.begin();
        for (const happening of happenings) await story[happening.type](happening);
        await story.check();
      } finally {
        account.other.close();
        await server.cutAll();
      }
    }
    const property = fc.asyncProperty(fc.constantFrom(...KINDS), events, play);
    await fc.assert(property, { seed: SEED, numRuns: STORIES, unbiased: true, endOnFailure: true });
  },
);
