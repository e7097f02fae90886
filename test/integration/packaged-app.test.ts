import { readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { _electron } from 'playwright-core';
import { expect, onTestFinished, test, vi } from 'vitest';
import { expectToSortChineseMail, outputOf, scratchFolder } from '../support/installed-app.ts';
import { ROOT, plainEnv } from '../support/launch.ts';

vi.setConfig({ testTimeout: 600_000 });

test('the packaged app sorts Chinese mail and shows it in its window', async () => {
  const scratch = scratchFolder();
  const [release, system, home] = ['release', 'system', 'data'].map((name) => join(scratch, name));
  await outputOf('node', [join(ROOT, 'build/package.js'), release], {
    env: { MAILSIFT_MICROSOFT_CLIENT_ID: 'built-in-id' },
  });
  const made = (ending) =>
    join(
      release,
      readdirSync(release).find((name) => name.endsWith(ending)),
    );

  expect(await outputOf('tar', ['-tvzf', made('.tar.gz')])).toMatch(
    /^-rwxr-xr-x .* mailsift-[^/]+\/mailsift$/m,
  );
  const listing = await outputOf('dpkg-deb', ['--contents', made('.deb')]);
  expect(listing).toMatch(/^-rwsr-xr-x root\/root .*\/chrome-sandbox$/m);
  expect(listing).toContain('/usr/share/icons/hicolor/scalable/apps/mailsift.svg');
  await outputOf('dpkg-deb', ['--extract', made('.deb'), system]);
  expect(readFileSync(join(system, 'usr/share/applications/mailsift.desktop'), 'utf8')).toMatch(
    /^Exec=mailsift$/m,
  );

  const command = join(system, 'usr/bin/mailsift');
  const env = { XDG_CACHE_HOME: join(scratch, 'cache'), LANGUAGE: 'en_US' };
  const { address, spamSubject } = await expectToSortChineseMail(command, { home, env, cwd: scratch });

  const app = await _electron.launch({
    executablePath: command,
    env: plainEnv({ ...env, MAILSIFT_HOME: home }),
  });
  onTestFinished(() => app.close());
  const page = await app.firstWindow();
  const sidebar = page.getByRole('navigation');
  await sidebar.getByText(address).waitFor();
  await sidebar.getByRole('link', { name: /^Spam/ }).click();
  await page.getByRole('searchbox').fill(spamSubject);
  await page.getByRole('row').filter({ hasText: spamSubject }).first().waitFor();
  const found = await page.evaluate(() =>
    window.mailsift.request('discover', { address: 'ann@outlook.com' }),
  );
  expect(found.value.login).toBe('oauth');
});
