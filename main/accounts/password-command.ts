import { spawn } from 'node:child_process';
import { Problem } from '../../shared/problem.ts';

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
    const timer = setTimeout(() => fail(`did not finish within ${timeoutMs / 1000} seconds`), timeoutMs);
    let output = Buffer.alloc(0);

    function fail(how: string) {
      clearTimeout(timer);
      child.kill();
      child.stdout.destroy();
      reject(new Problem('password-command-failed', `The password command ${how}.`));
    }

    child.stdout.on('data', (chunk: Buffer) => {
      output = Buffer.concat([output, chunk]);
      if (output.length > MAX_OUTPUT_BYTES) fail('printed far more than a password');
    });
    child.on('error', () => fail('could not be started'));
    child.on('close', (code, signal) => {
      if (code !== 0) return fail(signal ? `was ended by ${signal}` : `failed with exit code ${code}`);
      const [password] = new TextDecoder().decode(output).split(/[\r\n]/, 1);
      if (!password) return fail('printed no password on its first line');
      if (/[\0\uFFFD]/.test(password)) return fail('printed text that is not UTF-8');
      clearTimeout(timer);
      resolve(password);
    });
  });
}
