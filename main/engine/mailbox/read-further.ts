import { type Depth, depthFor } from '../../../shared/further-reading.ts';
import type { ParsedMail } from '../../../shared/mail.ts';
import { mayBeOneMessage } from '../../imap/fetch-around.ts';
import type { RemoteMessage } from '../../imap/mail-server.ts';
import type { Folder } from '../../store/folders.ts';
import { batchesOf } from '../batches.ts';
import type { Pass } from '../context.ts';

/** Few enough that their parts fit in memory, however large. */
const FETCHED_AT_ONCE = 25;

export type Deepest = (uid: number, parsed: ParsedMail) => Depth;

/** Attachments are opened only in new mail from a stranger, or from someone who may be one. */
export function deepestIn({ store, account }: Pass, { backlogBelow }: Folder): Deepest {
  return (uid, { summary: { fromAddress, claims } }) => {
    if (uid < backlogBelow) return 'text';
    const isKnown =
      store.senders.find(account.address, fromAddress)?.earned === 'sent' ||
      store.senders.hasGoodExamples(account.address, fromAddress);
    return isKnown && !claims.some(({ result }) => result === 'fail') ? 'text' : 'attachments';
  };
}

/** Reads on in the messages whose prefixes fall short, and replaces them in `parsed`. Gives the bytes fetched. */
export async function readFurther(
  { server, parser, store }: Pass,
  rows: RemoteMessage[],
  parsed: ParsedMail[],
  deepest: Deepest,
): Promise<number> {
  const unfinished = rows.flatMap((row, at) => {
    const { lacks, fingerprint } = parsed[at].summary;
    if (!lacks || store.contents.find(fingerprint) !== undefined) return [];
    const depth = depthFor(lacks, deepest(row.uid, parsed[at]));
    return depth ? { ...row, depth, at } : [];
  });
  let bytes = 0;
  for (const batch of batchesOf(unfinished, FETCHED_AT_ONCE)) {
    const cut = batch.filter(({ size, source }) => size > source.length);
    // A server that will not give the parts leaves the prefix to go by.
    const fetched =
      cut.length === 0
        ? null
        : await server.fetchParts(cut).catch((error: unknown) => {
            if (!mayBeOneMessage(error)) throw error;
          });
    await Promise.all(
      batch.map(async (mail) => {
        const source = cut.includes(mail) ? fetched?.get(mail.uid) : mail.source;
        if (source && source !== mail.source) bytes += source.length;
        if (source) parsed[mail.at] = await parser.readFurther(parsed[mail.at], source, mail.depth);
      }),
    );
  }
  return bytes;
}
