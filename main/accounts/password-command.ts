import { spawn } from 'node:child_process';
import { Problem, type ProblemArguments } from '../../shared/problem.ts';

/** Long enough to type a passphrase or touch a key. */
const TIMEOUT_MS = 120_000;
const MAX_OUTPUT_BYTES = 64 * 1024;

/**
 * Runs the person's own shell command and takes the first line that it prints. Failures quote neither
 * the command nor its output, since either may hold the password.
 */
export function runPasswordCommand(command: string, timeoutMs = TIMEOUT_MS): Promise<string> {
  return new Promise((resolve, reject) => {
    const child = spawn(command, { shell: true, stdio: ['ignore', 'pipe', 'inherit'], windowsHide: true });
    const timer = setTimeout(
      () => fail('password-command-failed/slow', { seconds: timeoutMs / 1000 }),
      timeoutMs,
    );
    let output = Buffer.alloc(0);

    function fail(...problem: ProblemArguments) {
      clearTimeout(timer);
      child.kill();
      child.stdout.destroy();
      reject(new Problem(...problem));
    }

    child.stdout.on('data', (chunk: Buffer) => {
      output = Buffer.concat([output, chunk]);
      if (output.length > MAX_OUTPUT_BYTES) fail('password-command-failed/too-long');
    });
    child.on('error', () => fail('password-command-failed/not-started'));
    child.on('close', (code, signal) => {
      if (signal) return fail('password-command-failed/signal', { signal });
      if (code) return fail('password-command-failed/exit', { code });
      const [password] = new TextDecoder().decode(output).split(/[\r\n]/, 1);
      if (!password) return fail('password-command-failed/empty');
      if (/[\0\uFFFD]/.test(password)) return fail('password-command-failed/encoding');
      clearTimeout(timer);
      resolve(password);
    });
  });
}
