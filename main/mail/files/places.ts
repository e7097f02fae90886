import iconv from 'iconv-lite';
import type { FolderRole } from '../../../shared/accounts.ts';
import { SPAM_DENIAL } from '../../../shared/spam-denial.ts';
import { detectorFor } from '../charset.ts';
import { firstValue, type Header } from '../header-block.ts';
import { headerText } from '../header-text.ts';
import type { FoundMessage } from './messages.ts';

/** What a source says of a message. `unclear` is a folder whose name only hints at spam. */
export type Place = 'trash' | 'drafts' | 'sent' | 'undelivered' | 'feed' | 'spam' | 'unclear' | 'good';
export type NameReader = (name: string) => { role: FolderRole; certain: boolean } | null;

/** Of several places, the first of these counts: a Junk folder in Trash is trash. */
const WEIGHTIEST: Place[] = ['trash', 'drafts', 'sent', 'undelivered', 'spam', 'unclear', 'good'];
const PLACE_OF_ROLE: Partial<Record<FolderRole, Place>> = {
  junk: 'spam',
  held: 'spam',
  trash: 'trash',
  sent: 'sent',
  drafts: 'drafts',
};
/** A server always says INBOX, but exports use the name on the screen. */
const INBOX =
  /^(?:inbox|收件[箱匣夹]|受信(?:トレイ|箱)|받은 ?편지함|posteingang|boîte de réception|bandeja de entrada|recibidos|posta in arrivo|caixa de entrada|postvak in|входящие)$/i;
const UNSENT = /^(?:outbox|unsent messages|templates|发件箱)$/i;
const RESCUED = /^(?:ham|false[\s_-]?positives?)$/i;
/** Providers set mail aside in these, beside Junk. */
const SET_ASIDE = /^(?:quarantined?|phishing|virus(?:es)?|病毒(?:邮件|文件夹))$/i;
/** What a second download, a backup, a yearly archive or Apple Mail adds to a folder's name. */
const COPY_ENDING = /(?: ?\([^()]*\)| (?:- )?(?:copy|副本)|[ _-][\d-]{1,10}|\.(?:bak|old|txt)){1,3}$/i;
/** Gmail shows a mail program's own folders as such labels. */
const PROGRAM_LABEL = /^\[(?:imap|gmail)\]\//i;
const FORMAT_ENDINGS = /(?:-\d{1,2})?(?:\.(?:sbd|mbox|mbx|imapmbox|gz|zip|tar|tgz))*$/i;
const DOTTED_PATH = /^(?:\.|inbox\.|\[.*\]\.)/i;
const MAILDIR_SUBFOLDER = /(?:^|\/)\.[^/]+\/(?:cur|new)\/[^/]+$/i;
const HALF_DELIVERED = /(?:^|\/)tmp\/\d[^/]*(?<!\.eml|\.mbox)$/i;
const MAILDIR_FLAGS = /[:;!]2,([A-Z]*)[a-z]*(?:\.gz)?$/;
const GMAIL_LABEL = /"((?:[^"]|"")*)"|[^,]+/g;
const MBOX_DELETED = /^\s*[AFT]*D[AFT]*\s*$/;
/** Thunderbird saves a feed's articles as mail, under this line. */
const FEED_READER = /^\s*by localhost;/;
const GMAILS_OWN = /^\[(?:gmail|google mail)\]$/i;
const MOZILLA_EXPUNGED = 0x8;
const MOZILLA_DELETED = 0x200000;

const weightiest = (places: (Place | undefined)[]) => WEIGHTIEST.find((place) => places.includes(place));

/** The folders that one file name stands for. Maildirs join them with dots, and spell them as IMAP does. */
function foldersIn(fileName: string): string[] {
  const name = fileName.replace(FORMAT_ENDINGS, '').normalize();
  return (DOTTED_PATH.test(name) ? name.split('.') : [name]).map((folder) =>
    /&[\w+,]+-/.test(folder) ? iconv.decode(Buffer.from(folder), 'utf-7-imap') : folder,
  );
}

/** Whether a path shows that its tree is somebody's whole mailbox. */
export function showsMailbox(path: string): boolean {
  return (
    MAILDIR_SUBFOLDER.test(path) ||
    path
      .split('/')
      .flatMap(foldersIn)
      .some((name) => INBOX.test(name))
  );
}

/** What a mail program has noted on the message itself. Thunderbird keeps deleted mail until it compacts a folder. */
export function stateOf({ path, state }: FoundMessage, headers: Header[]): Place | undefined {
  const flags = MAILDIR_FLAGS.exec(path)?.[1] ?? '';
  const has = (name: string, bit: number) => parseInt(firstValue(headers, name), 16) & bit;
  if (
    flags.includes('T') ||
    MBOX_DELETED.test(firstValue(headers, 'x-status')) ||
    has('x-mozilla-status', MOZILLA_EXPUNGED) ||
    has('x-mozilla-status2', MOZILLA_DELETED)
  ) {
    return 'trash';
  }
  if (FEED_READER.test(firstValue(headers, 'received')) && firstValue(headers, 'content-base')) return 'feed';
  return flags.includes('D') ? 'drafts' : state;
}

/** Null for mail that is not from Gmail. Google writes the header on top; one below a relay's is the sender's. */
function gmailLabelsOf(headers: Header[]): string[] | null {
  const [name, value] = headers.find(([name]) => name === 'x-gmail-labels' || name === 'received') ?? [];
  if (name !== 'x-gmail-labels' || value === undefined) return null;
  const text = headerText(
    value,
    detectorFor(() => [{ content: value }]),
  );
  return [...text.matchAll(GMAIL_LABEL)].map(([label, quoted]) =>
    (quoted || label).replace(/^[\s\\]+|\s+$/g, ''),
  );
}

export function placeReader(meaningOf: NameReader) {
  const known = new Map<string, Place | undefined>();
  function placeNamed(name: string): Place | undefined {
    if (INBOX.test(name) || RESCUED.test(name) || SPAM_DENIAL.test(name.toLowerCase())) return 'good';
    if (SET_ASIDE.test(name)) return 'unclear';
    if (UNSENT.test(name)) return 'drafts';
    const meaning = meaningOf(name);
    const place = meaning ? PLACE_OF_ROLE[meaning.role] : undefined;
    return place === 'spam' && !meaning?.certain ? 'unclear' : place;
  }
  /** A name that is only like another can keep mail from teaching, but gives it no label. */
  function placeOfCopy(name: string): Place | undefined {
    const original = name.replace(COPY_ENDING, '').replace(FORMAT_ENDINGS, '');
    const place = original === name ? undefined : placeNamed(original);
    return place === 'good' ? undefined : place === 'spam' ? 'unclear' : place;
  }
  function placeOf(name: string): Place | undefined {
    if (!known.has(name)) known.set(name, placeNamed(name) ?? placeOfCopy(name));
    return known.get(name);
  }

  return {
    /** By the folders in a path with forward slashes. The name of a single message's file means nothing. */
    ofPath(path: string, isInMbox: boolean): Place | undefined {
      if (HALF_DELIVERED.test(path)) return 'undelivered';
      const places = path
        .split('/')
        .slice(0, isInMbox ? undefined : -1)
        .flatMap(foldersIn)
        .map(placeOf);
      // Junk does not reach into a folder of good mail that lies within it.
      const good = places.lastIndexOf('good');
      return weightiest(places.filter((place, at) => at > good || (place !== 'spam' && place !== 'unclear')));
    },
    /** Whether a path is an archive, or Gmail's All Mail in any language, where sent mail lies among the rest. */
    gathersAll: (path: string): boolean =>
      path
        .split('/')
        .flatMap(foldersIn)
        .some((name) => GMAILS_OWN.test(name) || meaningOf(name)?.role === 'archive'),
    /** `kept` is mail whose labels are all the person's own. */
    ofGmail(headers: Header[]): Place | 'kept' | undefined {
      const places = gmailLabelsOf(headers)?.map((label) =>
        /^archived$/i.test(label) ? 'good' : placeOf(label.replace(PROGRAM_LABEL, '')),
      );
      return places && (weightiest(places.filter((place) => place !== 'unclear')) ?? 'kept');
    },
  };
}
