import type { Digest } from '../../../shared/mail.ts';
import { fingerprintOf } from '../../mail/fingerprint.ts';
import { valuesOf } from '../../mail/header-block.ts';
import { type Content, contentOf } from '../../store/contents.ts';
import type { Message } from '../../store/messages.ts';
import type { Context, Pass } from '../context.ts';
import type { Downloaded } from './download.ts';

/** Some servers write a message anew when they move it. This is what stays, with the relays that it came by. */
function essenceOf({ unreadable, fingerprint, fromAddress, subject, snippet, digest }: Content) {
  const { headers, text } = JSON.parse(digest) as Digest;
  const essence = [fromAddress, subject, snippet, valuesOf(headers, 'message-id').at(0) ?? text];
  return {
    key: unreadable ? fingerprint : JSON.stringify(essence),
    relays: JSON.stringify(valuesOf(headers, 'received')),
  };
}

/** For each source, those of `wanted` that it may be: the ones with its bytes, or else with its essence. */
export async function matchesAmong(
  { store, parser }: Pick<Context, 'store' | 'parser'>,
  sources: Buffer[],
  wanted: Message[],
): Promise<Message[][]> {
  const byBytes = Map.groupBy(wanted, ({ fingerprint }) => fingerprint);
  const exact = sources.map((source) => byBytes.get(fingerprintOf(source)));
  const others = sources.filter((_, index) => !exact[index]);
  if (others.length === 0) return exact as Message[][];

  const byEssence = Map.groupBy(wanted, ({ contentId }) => essenceOf(store.contents.get(contentId)).key);
  const keys = (await parser.parse(others)).map((parsed) => essenceOf(contentOf('', parsed)).key).values();
  return exact.map((twins) => twins ?? byEssence.get(keys.next().value ?? '') ?? []);
}

/** Gives new mail the fingerprint of the missing message that it is, where a move has changed its bytes. */
export function underKnownFingerprints({ store, account }: Pass): (mail: Downloaded) => Downloaded {
  let missing: Map<string, Message[]> | undefined;
  return (mail) => {
    missing ??= Map.groupBy(store.messages.missing(account.id), ({ fromAddress }) => fromAddress);
    const candidates = missing.get(mail.parsed.summary.fromAddress);
    if (!candidates || store.contents.find(mail.fingerprint) !== undefined) return mail;
    const found = essenceOf(contentOf(mail.fingerprint, mail.parsed));
    const earlier = candidates.find(({ contentId, receivedAt }) => {
      const { key, relays } = essenceOf(store.contents.get(contentId));
      // A second delivery has a new date, and has come by new relays.
      return key === found.key && (receivedAt === mail.receivedAt || relays === found.relays);
    });
    return earlier ? { ...mail, fingerprint: earlier.fingerprint } : mail;
  };
}
