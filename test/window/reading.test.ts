import { once } from 'node:events';
import { createServer } from 'node:http';
import { domainToASCII } from 'node:url';
import { afterAll, expect, test } from 'vitest';
import { authenticated, letter } from './mail.ts';
import { withSortedMailboxes } from './sorted-mailboxes.ts';
import { eventually } from './window.ts';

let ui, mailbox;
withSortedMailboxes((world) => ({ ui, mailbox } = world));

let connections = 0;
const counter = createServer((_, response) => response.end()).on('connection', () => connections++);
await once(counter.listen(0, '127.0.0.1'), 'listening');
const remote = `http://127.0.0.1:${counter.address().port}`;
afterAll(() => counter.close().closeAllConnections());

const REMOTE_CONTENT = `
  <meta http-equiv="refresh" content="0;url=${remote}/refresh"><base href="${remote}/">
  <link rel="stylesheet" href="${remote}/style"><link rel="preconnect" href="${remote}"><link rel="prefetch" href="${remote}/prefetch">
  <style>@import url(${remote}/import); @font-face { font-family: far; src: url(${remote}/font) } p { font-family: far }</style>
  <script src="${remote}/script"></script><script>top.scriptRan = true</script>
  <p style="background: url(${remote}/background)">Dear customer</p>
  <img src="${remote}/image" srcset="${remote}/srcset 2x" onerror="top.scriptRan = true">
  <table background="${remote}/table"><tr><td>cell</td></tr></table>
  <svg><image href="${remote}/svg"/></svg><video src="${remote}/video" poster="${remote}/poster" autoplay></video>
  <iframe src="${remote}/frame"></iframe><object data="${remote}/object"></object>
  <form action="${remote}/form"><input type="submit" value="Send"></form>
  <a href="${remote}/landing" ping="${remote}/ping">https://www.bank.example/login</a>`;

const frame = () => ui.page.frameLocator('iframe');

test('nothing in a message runs or loads, and a link opens only after a look at its address', async () => {
  await mailbox.deliver('INBOX', letter({ subject: 'Remote content', html: REMOTE_CONTENT }));
  await ui.read('Remote content');
  await ui.sees(/remote images? not loaded/);
  expect(await frame().locator('script, form, iframe, object, video, link').count()).toBe(0);

  const link = frame().getByText('https://www.bank.example/login');
  await link.hover();
  await ui.page.locator('.link-preview').getByText(new URL(remote).host).waitFor();
  await link.click();
  await ui.dialog.getByText(`${remote}/landing`).waitFor();
  expect((await ui.outgoing()).links).toEqual([]);
  await ui.button('Open in browser').click();
  await eventually(async () => (await ui.outgoing()).links).toEqual([`${remote}/landing`]);
  await ui.dialog.waitFor({ state: 'detached' });

  await frame().getByText('Dear customer').click();
  await ui.press('x');
  await ui.sees('1 message selected');
  await ui.button('Clear selection').click();
  await ui.button('Plain text').click();
  await ui.reader.locator('.plain-text').getByText('Dear customer').waitFor();
  await ui.button('Formatted').click();
  await frame().getByText('Dear customer').waitFor();
  expect(await ui.page.evaluate(() => window.scriptRan)).toBeUndefined();
  expect(connections).toBe(0);
});

test('the frame holds even without the sanitiser', async () => {
  await ui.page
    .locator('iframe')
    .evaluate(
      (element, html) =>
        new Promise((loaded) => Object.assign(element, { onload: () => loaded(), srcdoc: `${html}` })),
      REMOTE_CONTENT,
    );
  await frame().getByRole('button', { name: 'Send' }).click();
  expect(await ui.page.evaluate(() => window.scriptRan)).toBeUndefined();
  expect(connections).toBe(0);

  await fetch(remote);
  expect(connections, 'the counter itself works').toBe(1);
});

test('text is legible without its background, a picture left out is no broken icon, and Escape leaves', async () => {
  const html = `<style>.dark { background: #123 }</style>
    <div style="background: url(${remote}/sky); color: white">On a picture <b style="background: #024">on blue</b></div>
    <p style="background: linear-gradient(#000, #333); color: #fefefe">On a gradient</p>
    <p class="dark"><font color="snow">On a class</font></p>
    <p bgcolor="black" style="background-color: black">Lost its colour</p> <p style="color: #b00">Red</p>
    <img src="${remote}/logo" alt="Logo"> <a href="mailto:desk@lotto.example">Write to us</a>`;
  await mailbox.deliver('INBOX', letter({ subject: 'Pale words', html }));
  await ui.read('Pale words');
  await frame().getByText('Logo').waitFor();
  const inkOf = (text) =>
    frame()
      .getByText(text)
      .evaluate((element) => getComputedStyle(element).color);
  const [dark, white] = ['rgb(28, 30, 36)', 'rgb(255, 255, 255)'];
  const texts = ['On a picture', 'On a gradient', 'On a class', 'on blue', 'Lost its colour', 'Red'];
  expect(await Promise.all(texts.map(inkOf))).toEqual([dark, dark, dark, white, white, 'rgb(187, 0, 0)']);
  expect(await frame().locator('img').count()).toBe(0);

  await frame().getByText('Write to us').hover();
  await ui.page.locator('.link-preview').getByText('mailto:desk@lotto.example').waitFor();
  await frame().getByText('On a class').click();
  await ui.press('Escape');
  await ui.page.locator('[role=grid]:focus').waitFor();

  await mailbox.deliver('INBOX', letter({ subject: 'Only a picture', html: `<img src="${remote}/all">` }));
  await ui.read('Only a picture');
  await ui.sees('1 remote image not loaded');
  await ui.reader.getByText('This message has no text.').waitFor();
});

test('the page has no Node, and its requests are checked', async () => {
  expect(await ui.page.evaluate(() => [typeof require, typeof process])).toEqual(['undefined', 'undefined']);
  expect((await ui.reply('openLink', { url: 'file:///notes.txt' })).problem.code).toBe('bad-input');
  expect((await ui.reply('mark', { ids: 'all', label: 'spam' })).problem.code).toBe('bad-input');
});

test('the real address, a look-alike domain and attachment names are shown', async () => {
  // One Cyrillic letter in a domain that the account has had good mail from.
  const address = `service@${domainToASCII('tidep\u043eol.example')}`;
  const source = [
    `From: Tidepool <${address}>`,
    'Subject: Your invoice',
    'Content-Type: multipart/mixed; boundary=b',
    '',
    '--b\n\nSee the attachment.',
    "--b\nContent-Type: application/octet-stream\nContent-Disposition: attachment; filename*=utf-8''invoice%E2%80%AEfdp.exe\n\nnothing",
    '--b--',
  ];
  await mailbox.deliver('INBOX', source.join('\n'));
  await ui.read('Your invoice');
  await ui.reader.locator('header').getByText(address).waitFor();
  await ui.reader.getByText(/Look-alike address: .* is not tidepool.example/).waitFor();
  const attachments = ui.reader.getByRole('list', { name: /Attachments/ });
  expect(await attachments.textContent()).toMatch(/^invoice[^\u202e]?fdp\.exe/);
  expect(await attachments.locator('a, button').count()).toBe(0);
});

test('a verdict comes with its confidence and reasons, and the telling words are highlighted', async () => {
  const text =
    'Congratulations winner, claim your free prize now. Click to verify your account. 代开发票，优惠。';
  await mailbox.deliver('INBOX', letter({ subject: 'Telling words', text }));
  await ui.read('Telling words');
  const why = ui.page.getByRole('region', { name: 'Why' });
  await why.getByText(/% chance of spam/).waitFor();
  const highlighted = () => ui.page.evaluate(() => [...(CSS.highlights.get('spam') ?? [])].map(String));
  await eventually(highlighted).not.toEqual([]);
  const reasons = (await why.locator('.reasons.tone-spam').textContent()).toLowerCase();
  for (const word of await highlighted()) expect(reasons).toContain(word.toLowerCase());
});

/** Runs in the main process: takes the place of the network, and answers each request with the next status. */
function injectTransport(_electron, statuses) {
  globalThis.posted = [];
  process.getBuiltinModule('https').request = (url, { method }, respond) => ({
    on() {
      return this;
    },
    end(body) {
      const statusCode = statuses[globalThis.posted.length];
      globalThis.posted.push(`${method} ${url} ${body}`);
      respond({ statusCode, destroy() {} });
    },
  });
  process.getBuiltinModule('dns').promises.lookup = () =>
    Promise.reject(new Error('Tests look up no names.'));
  process.getBuiltinModule('module').syncBuiltinESMExports();
}

test('unsubscribing is offered only on the word of the account’s own server', async () => {
  const from = 'Seed Club <news@seeds.example>';
  await ui.request('addSender', { accountId: null, pattern: 'seeds.example', kind: 'allow' });
  const listHeaders = [
    'DKIM-Signature: v=1; d=seeds.example; s=mail; h=from:list-unsubscribe:list-unsubscribe-post; b=c2ln',
    'List-Unsubscribe: <https://seeds.example/leave/7>',
    'List-Unsubscribe-Post: List-Unsubscribe=One-Click',
  ];
  await mailbox.deliver('INBOX', letter({ from, subject: 'Unsigned seeds', headers: listHeaders }));
  await mailbox.deliver(
    'INBOX',
    letter({
      from,
      subject: 'Spring seeds',
      headers: [authenticated('seeds.example', 'pass'), ...listHeaders],
    }),
  );

  await ui.read('Unsigned seeds');
  await ui.sees('chance of spam');
  expect(await ui.button('Unsubscribe').count()).toBe(0);
  await ui.read('Spring seeds');
  await ui.sees('Sends one request to seeds.example');

  await ui.app.evaluate(injectTransport, [503, 200]);
  await ui.button('Unsubscribe').click();
  await ui.toast.getByText('HTTP 503').waitFor();
  await ui.button('Unsubscribe').click();
  await ui.toast.getByText('Asked seeds.example to unsubscribe you').waitFor();
  expect(await ui.app.evaluate(() => globalThis.posted)).toEqual(
    Array(2).fill('POST https://seeds.example/leave/7 List-Unsubscribe=One-Click'),
  );
  await ui.read('Unsigned seeds');
  await ui.read('Spring seeds');
  expect(await ui.button('Unsubscribe').isDisabled()).toBe(true);
});
