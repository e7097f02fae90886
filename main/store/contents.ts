import type { AuthenticationClaim, ParsedMail } from '../../shared/mail.ts';
import type { Bit, Database } from './database.ts';

/** A row of `contents`; `refs` and `claims` are in their stored form. */
export interface Content {
  fingerprint: string;
  unreadable: Bit;
  fromAddress: string;
  refs: string;
  claims: string;
  fromName: string;
  subject: string;
  snippet: string;
  unsubscribeUrl: string | null;
  digest: string;
  messageId: string;
  list: string;
  disguisedLinks: string;
}

export const claimsIn = (stored: string) => JSON.parse(stored) as AuthenticationClaim[];

export function contentOf(fingerprint: string, { summary, digest }: ParsedMail): Content {
  const { fromAddress, fromName, subject, snippet, unsubscribeUrl, messageId } = summary;
  const unreadable = summary.unreadable ? 1 : 0;
  const [refs, claims] = [summary.references.join(' '), JSON.stringify(summary.claims)];
  return {
    fingerprint,
    unreadable,
    fromAddress,
    refs,
    claims,
    fromName,
    subject,
    snippet,
    unsubscribeUrl,
    digest,
    messageId,
    list: summary.list,
    disguisedLinks: JSON.stringify(summary.disguisedLinks),
  };
}

export function contentsIn(db: Database) {
  const find = (fingerprint: string) =>
    db.value<number>('SELECT id FROM contents WHERE fingerprint = ?', fingerprint);
  return {
    find,

    get: (id: number) => db.row<Content>('SELECT * FROM contents WHERE id = ?', id) as Content,

    openingOf: (id: number) =>
      db.row('SELECT subject, snippet FROM contents WHERE id = ?', id) as Pick<
        Content,
        'subject' | 'snippet'
      >,

    add: (content: Content): number =>
      db.insert(
        `INSERT INTO contents (fingerprint, unreadable, fromAddress, refs, claims, fromName, subject, snippet, unsubscribeUrl, digest, messageId,
           list, disguisedLinks)
         VALUES (@fingerprint, @unreadable, @fromAddress, @refs, @claims, @fromName, @subject, @snippet, @unsubscribeUrl, @digest, @messageId,
           @list, @disguisedLinks)`,
        content,
      ),

    ensure(content: Content): number {
      return find(content.fingerprint) ?? this.add(content);
    },

    /** A folder's latest mail, with what has lately left it. */
    recentClaims: (folderId: number, limit: number) =>
      db
        .rows<{ id: number; receivedAt: number; claims: string }>(
          `SELECT m.id, receivedAt, claims FROM (
             SELECT * FROM (SELECT * FROM messages WHERE folderId = @folderId AND uid > 0 ORDER BY uid DESC LIMIT @limit)
             UNION ALL SELECT * FROM (SELECT * FROM messages WHERE folderId = @folderId AND uid IS NULL ORDER BY id DESC LIMIT @limit)
           ) m CROSS JOIN contents c ON c.id = contentId ORDER BY receivedAt DESC, uid DESC LIMIT @limit`,
          { folderId, limit },
        )
        .map((row) => ({ ...row, claims: claimsIn(row.claims) })),
  };
}
