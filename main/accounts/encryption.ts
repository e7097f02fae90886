import { setTimeout as sleep } from 'node:timers/promises';
import type { ServerSettings } from '../../shared/accounts.ts';
import { Problem, reportOf, type ProblemCode } from '../../shared/problem.ts';

/** A TLS port never greets a client that waits for STARTTLS, so TLS is tried once this much silence has passed. */
const GREETING_PATIENCE_MS = 2000;

/** How each kind of encryption fails on a port that speaks the other. */
const MISMATCH: Record<ServerSettings['security'], ProblemCode[]> = {
  tls: ['no-encryption'],
  starttls: ['no-encryption', 'offline'],
};

/**
 * Logs in with the chosen kind of encryption or, where the port does not speak it, with the other. A port speaks
 * only one, and neither sends anything before it is encrypted, so the secret is sent once at most.
 */
export async function withEitherEncryption<Result>(
  chosen: ServerSettings,
  logIn: (server: ServerSettings) => Promise<Result>,
): Promise<Result> {
  /** Rejects only for a mismatch. Any other outcome is the server's answer, wrapped so that a refusal counts. */
  async function reach(server: ServerSettings) {
    const answer = logIn(server);
    await answer.catch((error: unknown) => {
      if (MISMATCH[server.security].includes(reportOf(error).code)) throw error;
    });
    return { answer };
  }

  const first = reach(chosen);
  const isTls = chosen.security === 'tls';
  const silence = isTls ? [] : [sleep(GREETING_PATIENCE_MS, null, { ref: false })];
  const early = await Promise.race([first.catch(() => null), ...silence]);
  if (early) return early.answer;

  const second = reach({ ...chosen, security: isTls ? 'starttls' : 'tls' });
  const { answer } = await Promise.any([first, second]).catch(({ errors: [cause] }: AggregateError) => {
    if (reportOf(cause).code !== 'no-encryption') throw cause;
    throw new Problem('no-encryption/either', { host: chosen.host, port: chosen.port }, { cause });
  });
  return answer;
}
