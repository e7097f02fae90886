import type { Label, ParsedMail } from '../../../../shared/mail.ts';
import { authenticationOf } from '../../../mail/authentication.ts';
import type { Context } from '../../context.ts';

/** Mail that scores this far on its own side would hardly move the weights. */
const MARGIN = 0.9;
/** One in so many is kept all the same, so that the examples stand for the whole of an archive. */
const SAMPLED = 8;

interface Labelled {
  fingerprint: string;
  label: Label;
  mail: ParsedMail;
}

/** The fingerprints of the messages that a full model already gets right, and would drop again at once. */
export async function masteredAmong(
  { store, model }: Context,
  task: string,
  batch: Labelled[],
): Promise<Set<string>> {
  const asked = batch.filter(({ fingerprint }) => Buffer.from(fingerprint, 'base64url')[0] % SAMPLED !== 0);
  if (asked.length === 0) return new Set();
  const servers = store.accounts.ownServers(task);
  const mail = asked.map(({ mail: { digest, summary } }) => ({
    task,
    key: '',
    digest,
    authentication: authenticationOf(summary.claims, servers).result,
  }));
  const judged = await model.ask((learner) => learner.judge(mail));
  const mastered = asked.filter(({ label }, at) => judged[at].score * (label === 'spam' ? 1 : -1) >= MARGIN);
  return new Set(mastered.map(({ fingerprint }) => fingerprint));
}
