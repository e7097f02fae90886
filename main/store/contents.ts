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
}

export const claimsIn = (stored: string) => JSON.parse(stored) as AuthenticationClaim[];

export function contentOf(fingerprint: string, { summary, digest }: ParsedMail): Content {
  const { fromAddress, fromName, subject, snippet, unsubscribeUrl } = summary;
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
  };
}

export function contentsIn(db: Database) {
  const find = (fingerprint: string) =>
    db.value<number>('SELECT id FROM contents WHERE fingerprint = ?', fingerprint);
  return {
    find,

    get: (id: number) => db.row<Content>('SELECT * FROM contents WHERE id = ?', id) as Content,

    add: (content: Content): number =>
      db.insert(
        `INSERT INTO contents (fingerprint, unreadable, fromAddress, refs, claims, fromName, subject, snippet, unsubscribeUrl, digest)
         VALUES (@fingerprint, @unreadable, @fromAddress, @refs, @claims, @fromName, @subject, @snippet, @unsubscribeUrl, @digest)`,
        content,
      ),

    ensure(content: Content): number {
      return find(content.fingerprint) ?? this.add(content);
    },

    recentClaims: (folderId: number, limit: number) =>
      db
        .column<string>(
          `SELECT claims FROM messages JOIN contents ON contents.id = contentId
           WHERE folderId = ? ORDER BY uid DESC LIMIT ?`,
          folderId,
          limit,
        )
        .map(claimsIn),
  };
}
