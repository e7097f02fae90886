import { Problem } from '../../../../shared/problem.ts';
import type { MessageBody } from '../../../../shared/review.ts';
import type { MailServer } from '../../../imap/mail-server.ts';
import { RENDER_BYTES } from '../../../mail/canonical.ts';
import type { Message } from '../../../store/messages.ts';
import { oneAtATime } from '../../batches.ts';
import type { Context } from '../../context.ts';
import { matchesAmong } from '../../mailbox/same-message.ts';
import { SECOND } from '../../time.ts';
import { digestIn } from './detail.ts';

const LINGER = 30 * SECOND;

/** The message as it is stored, for when its server cannot give it. */
export function storedBody({ store }: Context, { contentId }: Message): MessageBody {
  const { text, attachments } = digestIn(store.contents.get(contentId).digest);
  return {
    html: null,
    text,
    links: [],
    blockedImages: 0,
    attachments: attachments.map((file) => ({ ...file, size: 0 })),
    complete: false,
  };
}

/** Fetches an account's messages for reading, over a connection of its own, so that no sync delays them. */
export class BodyReader {
  readonly #context: Context;
  readonly #inTurn = oneAtATime();
  #server: MailServer | null = null;
  #hangUp: NodeJS.Timeout | undefined;
  #closed = false;

  constructor(context: Context) {
    this.#context = context;
  }

  read(id: number): Promise<MessageBody> {
    return this.#inTurn(async () => {
      const message = this.#context.store.messages.get(id);
      clearTimeout(this.#hangUp);
      const body = await this.#fetch(message).catch((error: unknown) => {
        if (!(error instanceof Problem)) throw error;
        this.#context.log('reading failed', { account: message.accountId }, error);
        return null;
      });
      this.#hangUp = setTimeout(() => void this.#server?.close(), this.#closed ? 0 : LINGER).unref();
      return body ?? storedBody(this.#context, message);
    });
  }

  async close(): Promise<void> {
    this.#closed = true;
    await this.#server?.close();
  }

  async #fetch(message: Message): Promise<MessageBody | null> {
    const { accountId, folderId, uid } = message;
    const { store, parser, connect } = this.#context;
    if (uid === null) return null;
    const { path } = store.folders.get(folderId);
    const server = this.#server?.usable
      ? this.#server
      : (this.#server = await connect(store.accounts.get(accountId)));
    await server.open(path, 'read');
    const row = (await server.fetch([uid], RENDER_BYTES)).at(0);
    if (!row || (await matchesAmong(this.#context, [row.source], [message]))[0].length === 0) return null;
    const rendering = await parser.render(row.source);
    if (!rendering) return null;
    const attachments =
      row.source.length < RENDER_BYTES ? rendering.attachments : await server.attachments(uid);
    return { ...rendering, attachments, complete: true };
  }
}
