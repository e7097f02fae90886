import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { expectToSortChineseMail, outputOf, scratchFolder } from '../support/installed-app.ts';
import { ELECTRON, ROOT, startProgram } from '../support/launch.ts';

vi.setConfig({ testTimeout: 600_000 });

// One install covers both ways: the repository holds exactly what `npm pack` packs.
test('installed globally from a git URL, mailsift sorts mail and opens its window', async () => {
  const scratch = scratchFolder();
  const [repository, prefix, home] = ['package', 'prefix', 'data'].map((name) => join(scratch, name));
  const file = await outputOf('npm', ['pack', '--silent', '--pack-destination', scratch], { cwd: ROOT });
  await outputOf('tar', ['-xzf', file.trim()], { cwd: scratch });
  const identity = '-c user.name=Test -c user.email=test@example.test -c commit.gpgsign=false'.split(' ');
  for (const args of [['init'], ['add', '.'], [...identity, 'commit', '-m', 'Pack']]) {
    await outputOf('git', args, { cwd: repository });
  }
  // With scripts off, the launcher has to compile nodejieba itself.
  const flags = ['--global', '--prefix', prefix, '--prefer-offline', '--ignore-scripts'];
  await outputOf('npm', ['install', ...flags, `git+file://${repository}`], { cwd: scratch });

  const command = join(prefix, 'bin/mailsift');
  const env = { XDG_CACHE_HOME: join(scratch, 'cache'), ELECTRON_OVERRIDE_DIST_PATH: dirname(ELECTRON) };
  await expectToSortChineseMail(command, { home, env, cwd: scratch });

  const { child, result } = startProgram(command, [], { home, env, cwd: scratch });
  onTestFinished(() => void child.kill('SIGKILL'));
  await vi.waitUntil(
    () => existsSync(join(home, 'window', 'Local Storage')) || child.exitCode !== null,
    120_000,
  );
  child.kill('SIGTERM');
  expect((await result).code).toBe(0);
});
