import { fileURLToPath } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import { inTime, parseHere } from '../../../main/engine/workers/parsing/parse-here.ts';
import { startParser } from '../../../main/engine/workers/parsing/parser.ts';
import { fingerprintOf } from '../../../main/mail/fingerprint.ts';

const FAULTY = new URL('./faulty-worker.ts', import.meta.url);
const mail = (subject) => Buffer.from(`Subject: ${subject}\n\nHello`);
const subjectsOf = (parsed) => parsed.map(({ summary }) => (summary.unreadable ? null : summary.subject));
const numbers = (count) => Array.from({ length: count }, (_, index) => String(index));

function start(url = undefined, here = undefined) {
  const parser = startParser(url, here);
  onTestFinished(() => parser.close());
  return parser;
}

test('results keep their order across batches and calls', async () => {
  const parser = start();
  const calls = [numbers(750), [], ['alone'], numbers(40)];
  const results = await Promise.all(calls.map((subjects) => parser.parse(subjects.map(mail))));
  expect(results.map(subjectsOf)).toEqual(calls);
  expect(JSON.parse(results[2][0].digest).text).toBe('Hello');
  expect((await parser.render(mail('s'))).text).toBe('Hello');
  expect(await parser.render(Buffer.alloc(0))).toBeNull();
});

test('a message that ends its worker still has its fingerprint', async () => {
  const sources = ['exit', 'fine'].map(mail);
  const parsed = await start(FAULTY).parse(sources, ['fingerprint']);
  expect(parsed.map(({ summary }) => summary.fingerprint)).toEqual(sources.map(fingerprintOf));
});

test('a message that hangs its worker keeps its sender, unless its headers are to blame', async () => {
  const sources = ['Desk', 'exit'].map((name) =>
    Buffer.from(`From: ${name} <desk@lotto.example>\nSubject: spin\n\nHello`),
  );
  const unreadable = { unreadable: true, whyUnreadable: 'parser-failed' };
  expect((await start(FAULTY).parse(sources)).map(({ summary }) => summary)).toMatchObject([
    {
      ...unreadable,
      fromAddress: 'desk@lotto.example',
      subject: 'spin',
      fingerprint: fingerprintOf(sources[0]),
    },
    { ...unreadable, fromAddress: '', fingerprint: fingerprintOf(sources[1]) },
  ]);
});

test('a file that cannot be opened gives its reason, and the rest are read', async () => {
  const fixture = fileURLToPath(new URL('../../fixtures/mail/malformed/undeclared-gbk.eml', import.meta.url));
  expect(await start().parseFiles([`${fixture}.missing`, fixture, import.meta.dirname])).toMatchObject([
    { error: 'There is no such file or folder.' },
    { summary: { subject: '会议通知' } },
    { error: 'It is a folder, not a file.' },
  ]);
});

test.each(['spin', 'wait', 'throw', 'exit', 'hoard'])(
  'only the message that makes a worker %s is unreadable',
  async (fault) => {
    const subjects = numbers(450).with(217, fault).with(220, 'throw');
    const parser = start(FAULTY);
    expect(subjectsOf(await parser.parse(subjects.map(mail)))).toEqual(
      subjects.with(217, null).with(220, null),
    );
    expect(subjectsOf(await parser.parse([mail('exit')]))).toEqual([null]);
  },
);

test('a worker that gets no processor time is not taken for hung', async () => {
  expect(subjectsOf(await start(FAULTY).parse([mail('starve')]))).toEqual(['starve']);
});

test('a worker that cannot start is an error, not unreadable mail', async () => {
  const parser = start(new URL('./missing-worker.ts', import.meta.url));
  await expect(parser.parse(numbers(450).map(mail))).rejects.toMatchObject({ code: 'worker-crashed' });
});

test('a brief job gives what a worker gives, and leaves to one what it must give up', async () => {
  const sources = [
    mail('fine'),
    Buffer.from('Subject: deep\nContent-Type: text/html\n\n' + '<b>'.repeat(2100)),
  ];
  const read = async (parser) =>
    (await parser.parse(sources, ['fingerprint'])).map(({ summary, digest }) => [
      { ...summary, likeness: '' },
      digest,
    ]);
  const expected = await read(start());
  expect(await read(start(undefined, parseHere))).toEqual(expected);
  expect(await read(start(undefined, async () => null))).toEqual(expected);
  expect(() => inTime(() => /^(a+)+$/.test(`${'a'.repeat(60)}!`))).toThrow('timed out');
});

test('closing ends the calls in hand', async () => {
  const parser = start(FAULTY);
  const ended = expect(parser.parse([mail('wait')])).rejects.toThrow('closed');
  await parser.close();
  await ended;
});
