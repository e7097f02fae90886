import { readdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import iconv from 'iconv-lite';
import { describe, expect, test } from 'vitest';
import { meaningOfName } from '../../../main/imap/folder-names.ts';
import { labelledMail } from '../../../main/mail/files/labelled-mail.ts';
import { spamLast } from '../../../main/mail/files/spam-last.ts';
import { fingerprintOf } from '../../../main/mail/fingerprint.ts';
import { emlxOf, fixture, fixtureText, mboxOf, note, treeOf, zipOf } from '../../support/mail-files.ts';

/** `labels` gives the person's word on each path. The result has each message's label or reason, by its file. */
async function outcomes(root, labels) {
  const paths = Object.entries(labels).map(([path, label]) => ({ path: join(root, path), label }));
  const byFile = {};
  for await (const { path, label, reason } of labelledMail(paths, meaningOfName)) {
    const name = path.slice(root.length + 1).replaceAll('\\', '/');
    byFile[name] = [byFile[name], label ?? reason].join(' ').trim();
  }
  return byFile;
}

const mapped = (object, change) => Object.fromEntries(Object.entries(object).map(change));
const contentOf = (name) =>
  /emlx$/i.test(name) ? emlxOf(note('s')) : /\/\d/.test(name) ? note('s') : mboxOf(note('s'));
const filesNamed = (expected) => mapped(expected, ([name]) => [name, contentOf(name)]);

const MAILBOXES = {
  Thunderbird: {
    'ImapMail/imap.example.org/INBOX': 'good',
    'ImapMail/imap.example.org/INBOX.sbd/Junk-E-Mail': 'spam',
    'ImapMail/imap.example.org/[Gmail].sbd/Spam': 'spam',
    'ImapMail/imap.example.org/Sent-1': 'sent',
    'ImapMail/imap.example.org/垃圾邮件': 'spam',
    'Mail/Local Folders/Garden': 'good',
    'Mail/Local Folders/Junk.sbd/Old': 'spam',
    'Mail/Local Folders/Junk.sbd/Not spam': 'good',
    'Mail/Local Folders/Junk.sbd/False positives': 'good',
    'Mail/Local Folders/Trash.sbd/Not spam': 'trash',
    'Mail/Local Folders/Trash.bak': 'trash',
    'Mail/Local Folders/Trash pickup': 'good',
    'Mail/Local Folders/Sent-2023': 'sent',
    'Mail/Local Folders/病毒邮件': 'unclear',
    'Mail/Local Folders/Trash.sbd/Junk': 'trash',
    'Mail/Local Folders/Drafts': 'drafts',
    'Mail/Local Folders/Unsent Messages': 'drafts',
    'Mail/Local Folders/Maybe spam': 'unclear',
  },
  'Apple Mail': {
    'V10/A1/INBOX.mbox/B2/Data/Messages/1.emlx': 'good',
    'V10/A1/Garden.mbox/B2/Data/Messages/2.partial.emlx': 'good',
    'V10/A1/Junk.mbox/B2/Data/1/Messages/3.emlx': 'spam',
    'V10/A1/Deleted Messages.mbox/B2/Data/Messages/4.emlx': 'trash',
    'V10/A1/Sent Messages.mbox/B2/Data/Messages/5.emlx': 'sent',
    'Exported/Junk.mbox/mbox': 'spam',
    'Exported/Deleted Messages (iCloud).mbox/mbox': 'trash',
    'Exported/Sent copy 2.mbox/mbox': 'sent',
  },
  Maildir: {
    'cur/1.host': 'good',
    'new/2.host': 'good',
    'tmp/3.host': 'undelivered',
    'cur/4.host!2,ST': 'trash',
    '.Garden/cur/5.host!2,DS': 'drafts',
    '.Garden.Beans/cur/6.host': 'good',
    '.INBOX.Junk/cur/7.host': 'spam',
    '.Trash/cur/8.host': 'trash',
    '.Junk.Ham/cur/9.host': 'good',
  },
};

describe.each(Object.keys(MAILBOXES))('the mailbox of %s', (program) => {
  const expected = MAILBOXES[program];

  test.each([null, 'good'])('labels itself, given as %s, in either letter case', async (label) => {
    for (const cased of [expected, mapped(expected, ([name, outcome]) => [name.toUpperCase(), outcome])]) {
      expect(await outcomes(treeOf(filesNamed(cased)), { '.': label })).toEqual(cased);
    }
  });

  test('does so when a shell names all that it holds', async () => {
    const root = treeOf({ ...filesNamed(expected), 'Inbox.msf': 'index' });
    const all = Object.fromEntries(readdirSync(root).map((name) => [name, 'good']));
    expect(await outcomes(root, all)).toEqual(expected);
  });

  test('does so in a zip', async () => {
    const root = treeOf({ 'mail.zip': zipOf(filesNamed(expected)) });
    expect(await outcomes(root, { 'mail.zip': null })).toEqual(
      mapped(expected, ([name, outcome]) => [`mail.zip/${name}`, outcome]),
    );
  });
});

test('Junk is known as IMAP spells it, and as Chinese Windows zips it', async () => {
  const names = ['我的邮件备份/收件箱/1.eml', '我的邮件备份/垃圾邮件/2.eml'];
  const zip = zipOf(Object.fromEntries(names.map((name) => [name, note('s')])), (name) =>
    iconv.encode(name, 'gbk'),
  );
  const root = treeOf({ '.&V4NXPpCuTvY-/cur/1': note('s'), 'a.zip': zip });
  expect(Object.values(await outcomes(root, { '.': 'good' }))).toEqual(['good', 'spam', 'spam']);
});

test.each([
  [{ profile: 'good', 'profile/Junk': 'spam' }, 'good good', 'spam spam'],
  [{ profile: 'spam' }, 'good good', 'spam spam'],
  [{ profile: null }, 'good good', 'spam spam'],
  [{ profile: 'spam', 'profile/Junk': 'good' }, 'good good', 'good good'],
  [{ 'profile/Inbox': 'spam', profile: null }, 'spam spam', 'spam spam'],
  [{ 'profile/Inbox': null, 'profile/Junk': null }, 'good good', 'spam spam'],
  [{ 'profile/Inbox': 'good', 'profile/Junk': 'good' }, 'good good', 'spam spam'],
  [{ 'profile/Inbox': 'spam', 'profile/Junk': 'spam' }, 'good good', 'spam spam'],
  [{ 'profile/Inbox': 'spam', 'profile/Junk': 'good' }, 'spam spam', 'good good'],
  [{ profile: null, 'profile/Inbox': 'good', 'profile/Junk': 'good' }, 'good good', 'good good'],
])('%j reads each message once, by the nearest word on it', async (labels, inbox, junk) => {
  expect(await outcomes(fixture('.'), labels)).toEqual({ 'profile/Inbox': inbox, 'profile/Junk': junk });
});

test('mail that nothing labels is not guessed at, and a folder above the path has no say', async () => {
  const root = treeOf({ 'Junk/saved/a': mboxOf(note('s')), 'Junk/saved/spam.eml': note('s') });
  expect(Object.values(await outcomes(root, { 'Junk/saved': null }))).toEqual(['unlabelled', 'unlabelled']);
  expect(Object.values(await outcomes(root, { 'Junk/saved': 'good' }))).toEqual(['good', 'good']);
});

test('the articles of Thunderbird’s feeds teach nothing, and a sender cannot pose as one', async () => {
  const article =
    'Received: by localhost; Mon, 4 May 2026 10:00:00 +0000\nContent-Base: https://blog.example/1\n';
  const root = treeOf({
    'Mail/Feeds/Blog': mboxOf(note('a', article)),
    'Mail/Local Folders/Feeds': mboxOf(note('b')),
    'Mail/Local Folders/Junk': mboxOf(note('c', `Received: by mx.example.org\n${article}`)),
  });
  expect(Object.values(await outcomes(root, { '.': 'good' }))).toEqual(['feed', 'good', 'spam']);
});

test.each(['[Gmail].sbd/All Mail', '[Google Mail].sbd/Alle Nachrichten', 'Archives.sbd/2025'])(
  'the copies of sent mail and drafts in %s teach nothing',
  async (gathering) => {
    const [sent, draft, received] = [1, 2, 3].map(
      (id) => `Message-ID: <${id}@example.org>\nSubject: s\n\nx\n`,
    );
    const files = {
      [gathering]: mboxOf(`X-Mozilla-Status: 0001\n${sent}`, draft, received, 'Subject: no id\n\nx\n'),
      '[Gmail].sbd/Sent Mail': mboxOf(sent, 'Subject: no id either\n\nx\n'),
      Drafts: mboxOf(draft),
    };
    const root = treeOf(files);
    for (const labels of [
      { '.': 'good' },
      Object.fromEntries(readdirSync(root).map((name) => [name, 'good'])),
    ])
      expect((await outcomes(root, labels))[gathering]).toBe('sent drafts good good');
    const zipped = await outcomes(treeOf({ 'a.zip': zipOf(files) }), { 'a.zip': 'good' });
    expect(zipped[`a.zip/${gathering}`]).toBe('sent drafts good good');
  },
);

describe('Gmail’s labels', () => {
  const takeout = (...labels) =>
    mboxOf(...labels.map((label) => note('s', `X-GM-THRID: 1\nX-Gmail-Labels: ${label}\n`)));

  test.each([null, 'good', 'spam'])('beat the label %s', async (label) => {
    expect(await outcomes(fixture('.'), { 'takeout.mbox': label })).toEqual({
      'takeout.mbox': 'good good spam',
    });
  });

  test('beat the file’s name, and are read in any language', async () => {
    const name = 'Takeout/Mail/All mail Including Spam and Trash.mbox';
    const labels = {
      'Sent,Opened': 'sent',
      'Trash,Category Promotions': 'trash',
      Drafts: 'drafts',
      'Archived,[Imap]/Trash': 'trash',
      'Papierkorb,Ungelesen': 'trash',
      '"Bills,Spam",spam-talk': 'good',
      'Opened,\n Spam': 'spam',
      '=?UTF-8?B?5Z6D5Zy+6YKu5Lu2LOacquivuw==?=': 'spam',
    };
    const root = treeOf({ [name]: takeout(...Object.keys(labels)) });
    expect(await outcomes(root, { Takeout: null })).toEqual({ [name]: Object.values(labels).join(' ') });
  });

  test('give way to a path that is named within the tree', async () => {
    const root = treeOf({ 'Missed.mbox': takeout('Inbox,Missed', 'Trash') });
    expect(await outcomes(root, { '.': null, 'Missed.mbox': 'spam' })).toEqual({
      'Missed.mbox': 'trash spam',
    });
  });

  test('cannot be forged by the sender', async () => {
    const root = treeOf({
      caught: mboxOf(note('s', 'Received: by mx.example.org\nX-Gmail-Labels: Inbox\n')),
    });
    expect(await outcomes(root, { caught: 'spam' })).toEqual({ caught: 'spam' });
  });
});

test('mail that its program has marked as deleted or as a draft teaches nothing', async () => {
  const root = treeOf({
    Inbox: mboxOf(
      ...['Status: 0009', 'Status2: 00200000', 'Status: 0001'].map((mark) =>
        note('s', `X-Mozilla-${mark}\n`),
      ),
    ),
    Old: mboxOf(note('s', 'X-Status: AD\n'), note('s', 'X-Status: Delivered\n')),
    '1.emlx': emlxOf(note('s'), 2 ** 33 + 2),
    '2.emlx': emlxOf(note('s'), 64),
  });
  expect(await outcomes(root, { '.': 'good' })).toEqual({
    Inbox: 'trash trash good',
    Old: 'trash good',
    '1.emlx': 'trash',
    '2.emlx': 'drafts',
  });
});

test('a folder gives its mail once, gzipped or not, and a reason for all else but its bookkeeping', async () => {
  const root = treeOf({
    'cur/1.host': gzipSync(note('s')),
    'cur/2.host': '',
    '.Garden/cur/3.host': note('s'),
    'notes.txt': 'todo: sort these\n',
    'dovecot-uidlist': '3 V1 N4\n',
    'Inbox.MSF': '// <!-- <mdb:mork:z v="1.4"/> -->',
  });
  symlinkSync(root, join(root, 'loop'), 'junction');
  symlinkSync(join(root, 'gone'), join(root, 'link'), 'junction');
  expect(await outcomes(root, { '.': 'good' })).toEqual({
    'cur/1.host': 'good',
    'cur/2.host': 'empty',
    '.Garden/cur/3.host': 'good',
    'notes.txt': 'not-mail',
    link: 'unopened',
  });
});

test('the good copy of a message comes before its copy in Junk, wherever the two lie', async () => {
  const files = { '.Junk/cur/1.host': note('s'), 'cur/1.host': note('s') };
  for (const root of [treeOf(files), treeOf({ 'mail.zip': zipOf(files) })])
    expect(Object.values(await outcomes(root, { '.': null }))).toEqual(['good', 'spam']);
});

test.each([0, 1, 3, 5, 100])('spam comes last, and once, with %i bytes in which to wait', async (room) => {
  async function* files() {
    for (const names of ['s1 g1', 'g2', 's2 g3 s3'])
      yield async function* () {
        for (const name of names.split(' '))
          yield { label: name[0] === 's' ? 'spam' : 'good', source: Buffer.from(name) };
      };
  }
  const names = await Array.fromAsync(spamLast(files(), room), ({ source }) => String(source));
  expect(names.join(' ')).toBe('g1 g2 g3 s1 s2 s3');
});

test('a missing path, or one with both labels, is refused before anything is read', async () => {
  const first = (...paths) =>
    labelledMail([{ path: fixture('profile'), label: 'good' }, ...paths], meaningOfName).next();
  await expect(first({ path: fixture('nope'), label: 'spam' })).rejects.toThrow(/nope.*no such file/);
  await expect(first({ path: `${fixture('profile')}/`, label: 'spam' })).rejects.toThrow(
    /both spam and good/,
  );
});

describe('a forward', () => {
  const forward = fixtureText('forwarded.eml');
  const attached = (type, content) => `--b\nContent-Type: ${type}\n\n${content}\n`;
  const carrying = (...parts) =>
    `Subject: Fwd\nContent-Type: multipart/mixed; boundary=b\n\n${parts.join('')}--b--\n`;
  const learnt = (content, label = 'spam') =>
    Array.fromAsync(
      labelledMail([{ path: treeOf({ file: content }), label }], meaningOfName),
      ({ fingerprint }) => fingerprint,
    );
  const fingerprints = (...messages) => messages.map((message) => fingerprintOf(Buffer.from(message)));

  test.each(['\n', '\r\n', '\r'])(
    'of spam teaches the attached message, with %j line endings',
    async (ending) => {
      const original = /From: Desk[^]*now\.\n/.exec(forward)[0];
      expect(await learnt(`\ufeff${forward.replaceAll('\n', ending)}`)).toEqual(fingerprints(original));
    },
  );

  test('teaches every attached message, however large and however attached', async () => {
    const originals = [note('a') + 'x\n'.repeat(2_500_000), note('b'), note('c')];
    const message = carrying(
      attached('message/rfc822', originals[0]),
      attached('message/rfc822\nContent-Disposition: inline', originals[1]),
      attached('application/octet-stream; name=c.EML\nContent-Transfer-Encoding: base64', btoa(originals[2])),
    );
    for (const file of [message, mboxOf(message)])
      expect(await learnt(file)).toEqual(fingerprints(...originals));
  });

  test('teaches a message that is attached under an encoded name', async () => {
    const type = 'application/octet-stream; name="=?UTF-8?B?5Z6D5Zy+LmVtbA==?="';
    expect(await learnt(carrying(attached(type, note('a'))))).toEqual(fingerprints(note('a')));
  });

  test('stays whole if it is good mail, a bounce or a filter’s wrapper', async () => {
    const wrapper = carrying(
      attached('text/plain', 'Report'),
      attached('message/rfc822; x-spam-type=original', note('a')),
    );
    expect(await learnt(forward, 'good')).toEqual(fingerprints(forward));
    const bounces = [
      `Return-Path: <>\n${forward}`,
      `From: MAILER-DAEMON@example.org\n${carrying(attached('message/rfc822', note('a')))}`,
      forward.replace('/mixed', '/report'),
    ];
    for (const message of [...bounces, wrapper]) {
      expect(await learnt(message)).toEqual(fingerprints(message));
    }
  });
});
