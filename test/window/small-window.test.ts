import { expect, test } from 'vitest';
import { letter } from './mail.ts';
import { withSortedMailboxes } from './sorted-mailboxes.ts';
import { addAccount, eventually } from './window.ts';

const CATEGORIES = ['Travel', 'School', '账单', '家人'];
let ui;

withSortedMailboxes(async ({ server, home, ...world }) => {
  ui = world.ui;
  const address = 'margaret@family.example';
  const mailbox = server.mailbox(address);
  for (const path of CATEGORIES) {
    await mailbox.create(path);
    await mailbox.deliver(path, letter({ subject: 'Filed' }));
  }
  await addAccount(home, server, address, '--review-only');
  await ui.synced(3);
  const { id: accountId } = (await ui.request('overview')).accounts.at(-1);
  for (const path of CATEGORIES) await ui.request('setCategory', { accountId, path, mode: 'suggest' });
  await ui.sidebar.getByRole('link', { name: CATEGORIES.at(-1) }).waitFor();
  await ui.resize(900, 600);
});

/** Runs in the page: the names, labels and headings that do not show whole. */
function clipped() {
  const texts = '.side-name, .side-note, .count, .button, [role=tab], h1, h2, label';
  return [...document.querySelectorAll(texts)]
    .filter((text) => text.clientWidth > 1 && text.scrollWidth > text.clientWidth + 1)
    .map((text) => text.textContent);
}

/** Runs in the page: the words of table headings that are spread over two lines. */
function brokenWords() {
  const broken = [];
  const walker = document.createTreeWalker(document.querySelector('.matrix'), NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    for (const { 0: word, index } of walker.currentNode.data.matchAll(/\w+/g)) {
      const range = new Range();
      range.setStart(walker.currentNode, index);
      range.setEnd(walker.currentNode, index + word.length);
      if (range.getClientRects().length > 1) broken.push(word);
    }
  }
  return broken;
}

test.each([
  ['en', 'Settings'],
  ['zh', '设置'],
])('nothing is cut off at 900 by 600 with three accounts and four categories: %s', async (language, word) => {
  await ui.request('updateSettings', { language });
  await ui.sidebar.getByRole('link', { name: word }).waitFor();
  await eventually(() => ui.sidebar.evaluate((bar) => bar.scrollHeight - bar.clientHeight)).toBe(0);

  for (const link of await ui.sidebar.getByRole('link').all()) {
    await link.click();
    await ui.page.locator('.row, .card, .placeholder').first().waitFor();
    expect(await ui.page.evaluate(clipped), await link.textContent()).toEqual([]);
  }
  await ui.sidebar.locator('[href="#insights"]').click();
  await ui.page.locator('.matrix').waitFor();
  expect(await ui.page.evaluate(brokenWords)).toEqual([]);
});
