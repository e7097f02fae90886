import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { startDovecot } from './dovecot.ts';
import { startProgram } from './launch.ts';

/** Runs a program that must succeed, and gives its output. */
export async function outputOf(command, args, options = {}) {
  const { code, stdout, stderr } = await startProgram(command, args, options).result;
  expect(code, stderr + stdout).toBe(0);
  return stdout;
}

export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'mailsift installed-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true, maxRetries: 5 }));
  return folder;
}

const GOOD = [
  '项目会议改到周三下午',
  '请查看季度报告的草稿',
  '周末一起去爬山吧',
  '实验数据已经整理好了',
  '下周的课程安排',
];
const SPAM = [
  '本公司优惠代开各类发票',
  '恭喜您中奖请立即领取奖金',
  '无抵押贷款当天放款',
  '低价出售名牌手表',
  '高薪兼职日赚千元',
];

function letter(phrases, sender, number) {
  const pick = (step) => phrases[Math.floor(number / step) % phrases.length];
  const text = `您好！${pick(1)}。${pick(2)}，${pick(5)}。${pick(25)}。如果有什么问题，请随时和我联系，谢谢。`;
  return `From: ${sender}\nSubject: ${pick(1)} ${number}\nContent-Type: text/plain; charset=utf-8\n\n${text}\n`;
}

const good = (number) => letter(GOOD, `colleague${number % 7}@example.cn`, number);
const spam = (number) => letter(SPAM, `sales${number}@offers${number}.example`, number);
const many = (make) => Array.from({ length: 150 }, (_, number) => make(number));

/** Has an installed `mailsift`, with no display, learn from Chinese mail on Dovecot and sort more of it. */
export async function expectToSortChineseMail(command, options) {
  const server = await startDovecot();
  onTestFinished(() => server.stop());
  const mailsift = (...args) =>
    outputOf(command, args, { ...options, env: { ...options.env, DISPLAY: undefined } });
  const address = 'li@example.cn';
  server.fill(address, 'INBOX', many(good), { seen: true });
  server.fill(address, 'Junk', many(spam));
  const login = ['--ca', server.caFile, '--password-command', `echo ${server.password}`];
  await mailsift('account', 'add', address, '--host', server.host, '--port', String(server.port), ...login);
  await mailsift('sync');

  const mailbox = server.mailbox(address);
  for (const source of [good(500), spam(500)]) await mailbox.deliver('INBOX', source);
  await mailsift('sync');
  const rows = (await mailsift('list', '--json'))
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  const [kept, junked] = [GOOD, SPAM].map(([phrase]) =>
    rows.find(({ subject }) => subject === `${phrase} 500`),
  );
  expect(kept).toMatchObject({ folder: 'INBOX', verdict: 'good' });
  expect(junked).toMatchObject({ folder: 'Junk', verdict: 'spam' });
  expect(await mailbox.list('Junk')).toHaveLength(151);
  expect(await mailsift('why', String(junked.id))).toMatch(/\sspam\s.*\p{Script=Han}{2}/u);
  return { address, spamSubject: junked.subject };
}
