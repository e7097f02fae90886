import type { FolderRole } from '../../shared/accounts.ts';
import type { RemoteFolder } from './mail-server.ts';

export const HELD_FOLDER = 'Mailsift Old Spam';

/** Flags first, then names, each in order of preference. Names are in lower case. */
const SIGNS: Record<Exclude<FolderRole, 'inbox'>, string[]> = {
  junk: [
    '\\Junk',
    '\\Spam',
    'junk',
    'spam',
    'junk email',
    'junk e-mail',
    'junk mail',
    'bulk',
    'bulk mail',
    'spamverdacht',
    'courrier indésirable',
    'correo no deseado',
    'спам',
    '迷惑メール',
    '垃圾邮件',
    '垃圾郵件',
    '垃圾信件',
  ],
  trash: [
    '\\Trash',
    'trash',
    'deleted items',
    'deleted messages',
    'deleted',
    'bin',
    'papierkorb',
    'gelöscht',
    'gelöschte elemente',
    'corbeille',
    'papelera',
    'корзина',
    'ゴミ箱',
    '已删除',
    '已删除邮件',
    '已刪除',
    '刪除的郵件',
    '废件箱',
    '废纸篓',
    '回收站',
    '垃圾桶',
  ],
  sent: [
    '\\Sent',
    'sent',
    'sent items',
    'sent messages',
    'sent mail',
    'gesendet',
    'gesendete elemente',
    'envoyés',
    'enviados',
    'отправленные',
    '送信済み',
    '已发送',
    '已发送邮件',
    '已发邮件',
    '已傳送',
    '寄件備份',
  ],
  drafts: [
    '\\Drafts',
    'drafts',
    'draft',
    'entwürfe',
    'brouillons',
    'borradores',
    'черновики',
    '下書き',
    '草稿箱',
    '草稿',
  ],
  archive: [
    '\\Archive',
    '\\All',
    'archive',
    'archives',
    'all mail',
    'archiv',
    'архив',
    '归档',
    '存档',
    '封存',
    '所有邮件',
  ],
  held: [HELD_FOLDER.toLowerCase()],
};

/** Some servers mean junk by this name and others trash. */
const AMBIGUOUS_NAME = '垃圾箱';

const VIEW_FLAGS = ['\\All', '\\Flagged', '\\Important', '\\Starred'];

/** Such a folder only shows mail that lies elsewhere, on some servers in Junk and Trash too. */
export const isView = ({ flags }: RemoteFolder): boolean => VIEW_FLAGS.some((flag) => flags.has(flag));

export interface FolderMeaning {
  role: FolderRole | null;
  ambiguous: boolean;
  /** Mail is put there to be kept. A second junk or trash folder, which has no role, is not ordinary. */
  ordinary: boolean;
}

const shows = (folder: RemoteFolder, sign: string) =>
  sign.startsWith('\\') ? folder.flags.has(sign) : folder.name.toLowerCase() === sign;

/** What each folder is for, by path. `assigned` holds the person's own choices. */
export function folderMeanings(
  folders: RemoteFolder[],
  assigned: Map<string, FolderRole>,
): Map<string, FolderMeaning> {
  const roles = new Map<string, FolderRole>([['INBOX', 'inbox']]);
  const claim = (role: FolderRole, fits: (folder: RemoteFolder) => boolean) => {
    if ([...roles.values()].includes(role)) return;
    const found = folders.find((folder) => !roles.has(folder.path) && fits(folder));
    if (found) roles.set(found.path, role);
  };
  for (const [path, role] of assigned) claim(role, (folder) => folder.path === path);
  const signs = Object.entries(SIGNS).flatMap(([role, list]) =>
    list.map((sign) => ({ role: role as FolderRole, sign })),
  );
  for (const byFlag of [true, false]) {
    for (const { role, sign } of signs.filter(({ sign }) => sign.startsWith('\\') === byFlag)) {
      claim(role, (folder) => (byFlag || folder.topLevel) && shows(folder, sign));
    }
  }

  const unkept = signs.filter(({ role }) => role !== 'archive');
  return new Map(
    folders.map((folder) => {
      const role = roles.get(folder.path) ?? null;
      const ambiguous = role === null && folder.name === AMBIGUOUS_NAME;
      const keeps = role ? role === 'archive' : !ambiguous && !unkept.some(({ sign }) => shows(folder, sign));
      return [folder.path, { role, ambiguous, ordinary: keeps && !isView(folder) }];
    }),
  );
}
