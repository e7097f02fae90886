import { expect } from 'vitest';
import { letter, letters } from './letters.ts';
import { meaningsDerivedAfresh, secondComputer, storedMeanings } from './meanings.ts';
import { trainedAccount } from './trained-account.ts';

const FRIEND = 'friend@home.example';
const pick = (list, index) => list[index % list.length];

/** One account with the real model, on which two computers, a phone and Thunderbird are at work. */
export async function startLife(server) {
  const account = await trainedAccount(server, {
    good: 30,
    spam: 25,
    prepare({ address, fill }) {
      fill('Sent', [letter('good', { From: address, To: FRIEND })]);
      fill('INBOX', letters('good', 2, { From: FRIEND }));
      fill('Shop', letters('receipt', 22));
    },
  });
  const other = await secondComputer(server, account);
  const { requests, accountId, mailbox, home } = account;
  await mailbox.create('Odds and ends');
  const rescued = [];
  const take = async (folder, which) =>
    pick(
      (await mailbox.list(folder)).reverse().filter(({ subject }) => !rescued.includes(subject)),
      which,
    );
  const choose = (role, path) => requests.assignFolder({ accountId, role, path });

  /** What simply happens. */
  const events = {
    arrival: ({ which }) =>
      mailbox.deliver('INBOX', letter(pick(['spam', 'good', 'spam', 'receipt'], which)).source),
    fromFriend: ({ which }) =>
      mailbox.deliver('INBOX', letter(pick(['spam', 'good'], which), { From: FRIEND }).source),
    async thunderbird() {
      await mailbox.flag(
        'INBOX',
        (await mailbox.list('INBOX')).map(({ uid }) => uid),
        ['NonJunk'],
      );
    },
    otherComputer: () => other.sync(),
    sync: () => account.sync(),
  };

  /** What the person means, and so may teach. */
  const decisions = {
    async rescueOnPhone({ which }) {
      const { subject, uid } = await take('Junk', which);
      rescued.push(subject);
      await mailbox.move('Junk', uid, 'INBOX');
    },
    async rescueUnseen() {
      const mail = letter('spam');
      rescued.push(mail.subject);
      await mailbox.move('Junk', await mailbox.deliver('Junk', mail.source), 'INBOX');
    },
    async rescueHere({ which }) {
      await account.sync();
      const mail = await take('Junk', which);
      rescued.push(mail.subject);
      await account.mark(mail, 'good');
    },
    async junkOnPhone({ which }) {
      await mailbox.move('INBOX', (await take('INBOX', which)).uid, 'Junk');
    },
  };

  /** Each makes a mistake, and gives the way to put it right. */
  const accidents = {
    async mark({ which }) {
      const [folder, label] = pick(
        [
          ['INBOX', 'spam'],
          ['Junk', 'good'],
        ],
        which,
      );
      const { id } = await requests.mark({
        ids: [(await account.row(await take(folder, which >> 1))).id],
        label,
      });
      return () => requests.undo({ actionId: id });
    },
    async markAll() {
      const ids = await requests.listIds({ view: 'inbox', accountId });
      const { id } = await requests.mark({ ids, label: 'spam' });
      return () => requests.undo({ actionId: id });
    },
    async rule({ which }) {
      const [kind, pattern] = [pick(['block', 'allow', 'own'], which), FRIEND];
      await requests.addSender({ accountId, pattern, kind });
      return async () =>
        requests.removeSender((await requests.senders()).find((rule) => rule.pattern === pattern));
    },
    async wrongFolder({ which }) {
      const [role, path] = pick(
        [
          ['junk', 'Junk'],
          ['sent', 'Sent'],
          ['archive', 'Archive'],
        ],
        which,
      );
      await choose(role, 'Shop');
      return () => choose(role, path);
    },
    async forgetLesson({ which }) {
      const lesson = pick(await requests.lessons({ accountId }), which);
      const { id } = await requests.answerLesson({ id: lesson.id, learn: false });
      return () => requests.undo({ actionId: id });
    },
    async emptyJunk({ which }) {
      const to = pick(['Odds and ends', 'Trash'], which);
      await mailbox.move(
        'Junk',
        (await mailbox.list('Junk')).map(({ uid }) => uid),
        to,
      );
      return async () =>
        mailbox.move(
          to,
          (await mailbox.list(to)).map(({ uid }) => uid),
          'Junk',
        );
    },
    async dragToJunk({ which }) {
      // Only mail that nobody has dealt with before: for any other, the steps join a longer story.
      const mail = letter('good', which % 2 ? { From: FRIEND } : {});
      await account.receive(mail);
      if ((await account.folderOf(mail)) !== 'INBOX') return () => {};
      await account.moveElsewhere(mail, 'INBOX', 'Junk');
      return () => account.moveElsewhere(mail, 'Junk', 'INBOX');
    },
  };

  async function play(step) {
    const happening = events[step.type] ?? decisions[step.type];
    if (happening) return happening(step);
    await account.sync();
    const before = storedMeanings(home);
    const putRight = await accidents[step.type](step);
    for (const event of step.meanwhile) await events[event.type](event);
    await account.sync();
    expect(storedMeanings(home)).toEqual(meaningsDerivedAfresh(home));
    await putRight();
    await account.sync();
    expect(storedMeanings(home), `after ${step.type}`).toEqual(before);
  }

  async function end() {
    for (const computer of [account, other, account]) await computer.sync();
    for (const computer of [account, other])
      expect(storedMeanings(computer.home)).toEqual(meaningsDerivedAfresh(computer.home));
    const junk = await mailbox.subjects('Junk');
    expect(rescued.filter((subject) => junk.includes(subject))).toEqual([]);
    await Promise.all([account.engine.close(), other.engine.close()]);
  }

  return { play, end };
}

export const EVENTS = ['arrival', 'arrival', 'fromFriend', 'thunderbird', 'otherComputer', 'sync'];
export const DECISIONS = ['rescueOnPhone', 'rescueUnseen', 'rescueHere', 'junkOnPhone'];
export const ACCIDENTS = [
  'mark',
  'markAll',
  'rule',
  'wrongFolder',
  'forgetLesson',
  'emptyJunk',
  'dragToJunk',
];
