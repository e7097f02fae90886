import { expect } from 'vitest';
import { WRITES } from './imap-proxy.ts';
import { isLive } from './syncing.ts';

const FOLDERS = ['INBOX', 'Junk', 'Archive', 'Trash'];
const pick = (list, index) => list[index % list.length];

/**
 * Plays events on one account, and keeps what must be true of each delivery. A delivery is known by its date,
 * which is its own even where the bytes are another's.
 */
export class MailStory {
  #deliveries = [];
  /** Subjects that the other client has moved, copied or removed, and those that may have taught a label. */
  #handled = new Set();
  #lessonsAllowed = new Set();
  #renumbered = new Set();
  #clock = Math.ceil(Date.now() / 1000) * 1000;
  #mailsift;
  #server;
  #account;

  constructor(mailsift, server, account) {
    [this.#mailsift, this.#server, this.#account] = [mailsift, server, account];
  }

  async begin() {
    for (const spam of [true, false]) await this.deliver({ spam, folder: 'INBOX', flags: [] });
    await this.deliver({ spam: false, folder: 'Junk', flags: [] });
    for (const folder of ['INBOX', 'Junk'])
      await this.#account.deliver(folder, `foreign ${folder}`, { flags: ['\\Deleted'] });
    await this.sync();
    // Old mail stays, though it is from a blocked sender.
    this.#deliveries[0].place = 'INBOX';
  }

  async #everything() {
    const messages = [];
    for (const folder of FOLDERS)
      for (const message of await this.#account.other.list(folder)) messages.push({ ...message, folder });
    return messages;
  }

  #copiesOf = (messages, { subject, date }) =>
    messages.filter((message) => message.date === date && message.subject === subject);

  /** One copy of a delivery, for the other client to act on. */
  async #take(which) {
    const delivery = pick(this.#deliveries, which);
    const all = this.#copiesOf(await this.#everything(), delivery);
    const copies = all.filter(isLive);
    // Acting on one half of an unfinished move makes the other half the person's own spare.
    if (copies.length > delivery.most) Object.assign(delivery, { most: copies.length, tangled: true });
    if (copies.length > 1) delivery.tangled = true;
    if (all.length > copies.length) delivery.flaggedOriginal = true;
    return [delivery, pick(copies, which >> 4)];
  }

  #noteMove(delivery, to) {
    this.#handled.add(delivery.subject);
    if (to === 'Junk') this.#lessonsAllowed.add(`${delivery.subject}: spam from client`);
    // It may reach an ordinary folder by way of Trash.
    if (to === 'INBOX' || to === 'Archive') this.#lessonsAllowed.add(`${delivery.subject}: good from client`);
    delivery.place = delivery.known && !delivery.asked ? to : null;
    delivery.unsynced = true;
  }

  async deliver({ spam, folder, flags, subject = `${spam ? 'spam' : 'good'} ${this.#deliveries.length}` }) {
    const date = (this.#clock += 1000);
    const sortable = subject.startsWith('spam') && flags.length === 0 && folder === 'INBOX';
    const seen = flags.includes('\\Seen');
    this.#deliveries.push({ subject, date, seen, least: 1, most: 1, place: sortable ? null : folder });
    await this.#account.deliver(folder, subject, { flags, date: new Date(date) });
  }

  duplicate({ which, folder }) {
    return this.deliver({ subject: pick(this.#deliveries, which).subject, folder, flags: [] });
  }

  async move({ which, to }) {
    const [delivery, copy] = await this.#take(which);
    if (!copy || copy.folder === to) return;
    await this.#account.other.move(copy.folder, copy.uid, to);
    this.#noteMove(delivery, to);
  }

  async copyThenDelete({ which, to, syncBetween, expunge }) {
    const [delivery, copy] = await this.#take(which);
    if (!copy || copy.folder === to) return;
    const { other } = this.#account;
    await other.copy(copy.folder, copy.uid, to);
    this.#noteMove(delivery, to);
    if (syncBetween) await this.sync();
    const original = (await other.list(copy.folder)).filter(isLive).find(({ uid }) => uid === copy.uid);
    // Mailsift may have moved the original in the meantime.
    if (!original) return Object.assign(delivery, { most: delivery.most + 1, tangled: true });
    await (expunge ? other.purge(copy.folder, copy.uid) : other.flag(copy.folder, copy.uid, ['\\Deleted']));
    Object.assign(delivery, { flaggedOriginal: delivery.flaggedOriginal || !expunge, unsynced: true });
  }

  async purge({ which }) {
    const [delivery, copy] = await this.#take(which);
    if (!copy) return;
    await this.#account.other.purge(copy.folder, copy.uid);
    this.#handled.add(delivery.subject);
    Object.assign(delivery, { least: 0, most: delivery.most - 1 });
  }

  async flag({ which, flag }) {
    const [delivery, copy] = await this.#take(which);
    if (!copy) return;
    await this.#account.other.flag(copy.folder, copy.uid, [flag]);
    delivery.seen ||= flag === '\\Seen';
    // Either keyword may take the other away, or be left standing when Mailsift does.
    if (flag.startsWith('$'))
      for (const label of ['spam', 'good'])
        this.#lessonsAllowed.add(`${delivery.subject}: ${label} from client`);
    else if (!delivery.asked && !delivery.unsynced) delivery.place = copy.folder;
  }

  /** The outcome is certain only where Mailsift's picture of the message is up to date. */
  async #noteRequest(messageId) {
    const [{ date, path }] = this.#mailsift.query(
      'SELECT receivedAt AS date, path FROM messages m LEFT JOIN folders f ON f.id = targetId WHERE m.id = ?',
      messageId,
    );
    const delivery = this.#deliveries.find((known) => known.date === date);
    const followed = delivery.place === 'INBOX' || delivery.place === 'Junk';
    const certain = !delivery.unsynced && (followed || !this.#handled.has(delivery.subject));
    Object.assign(delivery, { asked: true, place: certain ? path : null });
  }

  async mark({ which, label }) {
    const rows = (await this.#account.rows()).filter(({ subject }) => !subject.startsWith('foreign'));
    const row = pick(rows, which);
    if (!row) return;
    await this.#mailsift.engine.requests.mark({ ids: [row.id], label });
    this.#lessonsAllowed.add(`${row.subject}: ${label} from correction`);
    await this.#noteRequest(row.id);
  }

  async undo({ which }) {
    const entry = pick(
      (await this.#account.log()).filter(({ canUndo }) => canUndo),
      which,
    );
    if (!entry) return;
    await this.#mailsift.engine.requests.undo({ entryId: entry.id });
    await this.#noteRequest(entry.messageId);
  }

  async sync() {
    await this.#account.sync();
    const listed = new Set((await this.#account.rows()).map(({ receivedAt }) => receivedAt));
    for (const delivery of this.#deliveries)
      Object.assign(delivery, { known: listed.has(delivery.date), asked: false, unsynced: false });
  }

  async #syncWith(step, onWrites, happening) {
    let sent = 0;
    this.#server.intercept = (command) =>
      (!onWrites || WRITES.test(command)) && sent++ === (onWrites ? step % 4 : step)
        ? happening()
        : undefined;
    const failure = await this.#account.trySync();
    this.#server.reset();
    return failure;
  }

  async disconnect({ step, onWrites, order }) {
    const failure = await this.#syncWith(step, onWrites, () => order);
    expect(failure?.code ?? 'offline').toBe('offline');
  }

  /** The other client acts in the middle of a sync. */
  async race({ step, onWrites, event }) {
    const failure = await this.#syncWith(step, onWrites, () => this[event.type](event).then(() => undefined));
    expect(failure?.code).not.toBe('unexpected');
  }

  async renumber({ folder }) {
    for (const { subject } of await this.#account.other.list(folder)) this.#renumbered.add(subject);
    await this.#server.cutAll();
    await this.#server.renumber(this.#account.user, folder);
  }

  restart() {
    return this.#mailsift.restart();
  }

  async check() {
    await this.sync();
    await this.#account.expectInStep();
    const messages = await this.#everything();
    const foreign = messages.filter(({ subject }) => subject.startsWith('foreign'));
    expect(foreign.map(({ subject, folder }) => [subject, folder])).toEqual([
      ['foreign INBOX', 'INBOX'],
      ['foreign Junk', 'Junk'],
    ]);

    // When one twin leaves as the other comes, that is what a move looks like on a server that changes dates.
    const hasTwin = (subject) => this.#deliveries.filter((known) => known.subject === subject).length > 1;
    const confusable = (subject) => hasTwin(subject) && this.#handled.has(subject);
    // Twins in a renumbered folder may trade places.
    const placeKnown = ({ subject, place, tangled }) =>
      place && !tangled && !confusable(subject) && !(hasTwin(subject) && this.#renumbered.has(subject));
    for (const delivery of this.#deliveries) {
      const copies = this.#copiesOf(messages, delivery);
      const story = `${JSON.stringify(delivery)} is in ${copies.map(({ folder, flags }) => [folder, ...flags]).join('; ')}`;
      const mayLeaveFlagged = this.#server.kind === 'neither' || delivery.flaggedOriginal || delivery.tangled;
      const live = copies.filter(isLive);
      expect(live.length, story).toBeGreaterThanOrEqual(delivery.least);
      expect((mayLeaveFlagged ? live : copies).length, story).toBeLessThanOrEqual(delivery.most);
      if (!delivery.seen)
        expect(
          copies.flatMap(({ flags }) => flags),
          story,
        ).not.toContain('\\Seen');
      if (placeKnown(delivery)) for (const { folder } of live) expect(folder, story).toBe(delivery.place);
    }
    const unearned = this.#account
      .lessons()
      .filter((lesson) => !this.#lessonsAllowed.has(lesson) && !confusable(lesson.split(':')[0]));
    expect(unearned).toEqual([]);
  }
}
