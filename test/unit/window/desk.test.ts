import * as fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { decidable } from '../../../renderer/review/desk.ts';
import { ListModel } from '../../../renderer/review/list-model.ts';
import { rowAt } from '../../../renderer/review/stretch.ts';
import { forgetActions, onUndo, undo } from '../../../renderer/state/actions.ts';

const settle = () => new Promise(setImmediate);

/** An Unsure view whose replies are worked out at once, and delivered only when the test says. */
function slowEngine(size) {
  const mail = new Map();
  const [replies, marks, actions] = [[], [], []];
  const arrive = (score, group) => {
    const id = mail.size + 1;
    mail.set(id, { id, score, group: group ?? -id, verdict: 'unsure', folder: 'INBOX' });
  };
  for (let score = 0; score < size; score++) arrive(score);
  const rowOf = (ids) => ({ ...mail.get(ids[0]), ids });

  function order(search) {
    const there = [...mail.values()].filter(({ folder }) => folder);
    if (search) return there.filter(({ id }) => id % Number(search) === 0).map(({ id }) => [id]);
    const listed = there.filter(({ verdict }) => verdict === 'unsure').sort((a, b) => a.score - b.score);
    return [...Map.groupBy(listed, ({ group }) => group).values()].map((group) => group.map(({ id }) => id));
  }
  const placeOf = (id, search) => {
    const index = order(search).findIndex((ids) => ids.includes(id));
    return index < 0 ? null : index;
  };
  const handlers = {
    list({ search, offset, limit, open, ticked }) {
      const apart = open && mail.get(open[0]).folder ? open : [];
      const others = order(search)
        .map((ids) => ids.filter((id) => !apart.includes(id)))
        .filter((ids) => ids.length);
      return {
        total: others.length,
        rows: others.slice(offset, offset + limit).map(rowOf),
        open: open && { row: apart.length ? rowOf(open) : null, index: placeOf(open[0], search) },
        ticked,
      };
    },
    locate: ({ id, search }) => placeOf(id, search),
    stopInsteadOf: () => null,
    listIds: ({ search }) => order(search).flat(),
    mark({ ids, label }) {
      marks.push(ids);
      for (const id of ids) mail.get(id).verdict = label;
      return { id: actions.push(ids), cause: `marked-${label}`, count: ids.length, ids, subject: null };
    },
    undo({ actionId }) {
      const ids = actions[actionId - 1];
      for (const id of ids) mail.get(id).verdict = 'unsure';
      return { id: actionId, cause: 'marked-spam', count: ids.length, ids, subject: null };
    },
  };
  vi.stubGlobal('window', {
    mailsift: {
      request(name, request) {
        const value = handlers[name](request);
        return new Promise((resolve) => replies.push(() => resolve({ value })));
      },
    },
  });
  return { mail, marks, replies, arrive, order };
}

async function openList(size) {
  forgetActions();
  const engine = slowEngine(size);
  const list = new ListModel({ view: 'unsure', accountId: null });
  const stopListening = onUndo((undoing) => void list.followUndo(undoing));
  const draw = () => list.desk.open && list.send({ type: 'drawn', id: list.desk.open.row.id });
  async function rest() {
    do {
      engine.replies.shift()?.();
      await settle();
    } while (engine.replies.length);
    draw();
  }
  await rest();
  const openId = () => list.desk.open?.row.id;
  return { ...engine, list, draw, rest, openId, close: () => rest().then(stopListening) };
}

const step = (kind, weight) => ({ weight, arbitrary: fc.tuple(fc.constant(kind), fc.nat(200)) });
const KEYS = { decide: 5, move: 3, jump: 1, undo: 2, search: 1 };
const EVENTS = { draw: 6, reply: 10, arrive: 3, rescore: 2, judge: 3, purge: 1 };
const steps = fc.array(fc.oneof(...Object.entries({ ...KEYS, ...EVENTS }).map((kind) => step(...kind))), {
  maxLength: 80,
  size: 'max',
});

test('whatever happens meanwhile, a key decides only the message that the person has been shown', async () => {
  let decisions = 0;
  const property = fc.asyncProperty(fc.constantFrom(0, 3, 12, 150), steps, async (size, story) => {
    const { list, mail, marks, replies, arrive, order, draw, rest, openId, close } = await openList(size);
    const intended = [];
    /** What is on the person's screen, as long as they have asked for nothing else. */
    let reading = list.desk.open?.row.ids;
    const someMail = (number) =>
      (number % 2 && mail.get(openId())) || mail.get((number % mail.size) + 1) || {};

    for (const [kind, number] of story) {
      const before = list.desk;
      if (kind === 'decide') {
        void list.decide(number % 2 ? 'spam' : 'good');
        if (list.desk !== before) intended.push(reading ?? 'a message that was not shown');
        else expect(reading && before.open.standing !== 'gone', 'a key was lost').toBeFalsy();
      }
      if (kind === 'move') list.moveBy(number % 3 ? 1 : -1);
      if (kind === 'jump') list.moveTo(number);
      if (kind === 'undo') void undo();
      if (kind === 'search') list.search(['', '2', '3'][number % 3]);
      if (kind in KEYS && list.desk !== before) reading = undefined;
      // A row that the person picks from those on screen has been shown there.
      const picked =
        ['move', 'jump'].includes(kind) && list.desk.open && list.isOnScreen(list.desk.open.index);

      if (kind === 'draw') draw();
      if (kind === 'reply') replies.splice(number % replies.length, 1)[0]?.();
      if (kind === 'arrive') arrive(number - 20, number % 3 ? undefined : someMail(number).group);
      if (kind === 'rescore') for (const message of mail.values()) message.score = (message.id * number) % 97;
      if (kind === 'judge') Object.assign(someMail(number), { verdict: 'spam', folder: 'Junk' });
      if (kind === 'purge') someMail(number).folder = null;
      if (['arrive', 'rescore', 'judge', 'purge'].includes(kind)) list.refresh();
      await settle();

      const { open, sought, awaited, list: stretch } = list.desk;
      const stillOpen = open?.row.id === before.open?.row.id && before.open?.shown;
      if (!sought && !awaited && (kind === 'draw' || (open?.shown && (picked || stillOpen))))
        reading ??= open?.row.ids;
      if (reading && open.standing === 'gone') reading = reading.slice(0, 1);
      if (reading) expect(open.row.ids, 'the open message was replaced').toEqual(reading);
      if (open && rowAt(stretch, open.index)) expect(rowAt(stretch, open.index).id).toBe(open.row.id);
      const ids = stretch.rows.flatMap((row) => row.ids);
      expect(new Set(ids).size, 'a message is in two rows').toBe(ids.length);
    }

    await rest();
    expect(marks).toEqual(intended);
    expect(list.desk).toMatchObject({ sought: null, awaited: 0, error: null });
    if (order(list.query.search).length) expect(list.desk.open).not.toBeNull();
    decisions += marks.length;
    await close();
  });
  await fc.assert(property, { seed: 1, numRuns: 300 });
  expect(decisions).toBeGreaterThan(300);
});

test('the open message keeps its place when it is judged again, and goes once the person moves on', async () => {
  const { list, mail, rest, openId, close } = await openList(10);
  list.moveTo(3);
  mail.get(4).score = 99;
  list.refresh();
  await rest();
  expect(list.desk.open).toMatchObject({ index: 3, standing: 'listed', row: { id: 4 } });
  mail.get(4).verdict = 'good';
  list.refresh();
  await rest();
  expect(list.desk.open).toMatchObject({ index: 3, standing: 'left', asOpened: { verdict: 'unsure' } });
  list.moveBy(1);
  await rest();
  expect([openId(), list.desk.list.total]).toEqual([5, 9]);
  await close();
});

test('an open group whose first message is deleted elsewhere no longer counts the others', async () => {
  const { list, mail, arrive, rest, close } = await openList(0);
  for (const score of [1, 2, 3]) arrive(score, 'alike');
  list.refresh();
  await rest();
  mail.get(1).folder = null;
  list.refresh();
  await rest();
  expect(list.desk.open.standing).toBe('gone');
  expect(list.desk.list.rows.map(({ ids }) => ids)).toEqual([[1], [2, 3]]);
  await close();
});

test('an undo that follows at once reopens the message, with its ticks', async () => {
  const { list, marks, rest, openId, close } = await openList(10);
  list.moveTo(2);
  await list.tickThrough(3);
  void list.decide('spam');
  void undo();
  void list.decide('good');
  await rest();
  expect(marks).toEqual([[3, 4]]);
  expect([openId(), decidable(list.desk)]).toEqual([4, [3, 4]]);
  await close();
});

test('a run of ticks shrinks on the way back, and reaches rows that are not held', async () => {
  const { list, rest, close } = await openList(700);
  list.moveTo(2);
  for (const index of [3, 4, 3]) await list.tickThrough(index);
  expect([...list.desk.ticks]).toEqual([3, 4]);
  void list.tickThrough(699);
  await rest();
  expect([...list.desk.ticks]).toEqual(Array.from({ length: 698 }, (_, place) => place + 3));
  await close();
});
