import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { runCli } from './launch.ts';

/** A folder that is removed when the test ends. */
export function scratchFolder() {
  const path = mkdtempSync(join(tmpdir(), 'mailsift-test-'));
  onTestFinished(() => rmSync(path, { recursive: true, force: true, maxRetries: 5 }));
  return path;
}

/** The command line on a data folder of its own. */
export function commandLine(home = join(scratchFolder(), 'home')) {
  const run = (args, options = {}) => runCli(args, { home, ...options });
  async function ok(...args) {
    const result = await run(args);
    if (result.code !== 0) throw new Error(`mailsift ${args.slice(0, 4).join(' ')} failed: ${result.stderr}`);
    return result.stdout;
  }
  return {
    home,
    run,
    ok,
    json: async (...args) =>
      (await ok(...args, '--json'))
        .split('\n')
        .filter(Boolean)
        .map((line) => JSON.parse(line)),
    addAccount: (server, address, ...more) =>
      ok(
        'account',
        'add',
        address,
        ...serverFlags(server),
        '--password-command',
        `echo ${server.password}`,
        ...more,
      ),
  };
}

export const serverFlags = ({ host, port, caFile }) => [
  '--host',
  host,
  '--port',
  String(port),
  '--ca',
  caFile,
];
