import { randomUUID } from 'node:crypto';
import {
  type Digest,
  DIGEST_VERSION,
  type ParsedMail,
  type Summary,
  type UnreadableCause,
} from '../../shared/mail.ts';

export interface Mail {
  summary: Summary;
  digest: Digest;
}

export class UnreadableError extends Error {
  readonly why: UnreadableCause;

  constructor(why: UnreadableCause) {
    super(`The message is unreadable: ${why}.`);
    this.why = why;
  }
}

/** Stands for a message that could not be read: like no other, and with nothing to learn from. */
export function unreadableMail(fingerprint = '', fields: Partial<Summary> = {}): Mail {
  const heading = { subject: '', fromName: '', fromAddress: '' };
  return {
    summary: {
      ...heading,
      fingerprint,
      snippet: '',
      messageId: '',
      references: [],
      recipients: [],
      redirected: false,
      claims: [],
      unsubscribeUrl: null,
      list: '',
      disguisedLinks: [],
      likeness: randomUUID(),
      unreadable: true,
      ...fields,
    },
    digest: {
      version: DIGEST_VERSION,
      ...heading,
      headers: [],
      text: '',
      hiddenText: '',
      links: [],
      structure: [],
      attachments: [],
    },
  };
}

export function serialised({ summary, digest }: Mail): ParsedMail {
  return { summary, digest: JSON.stringify(digest) };
}
