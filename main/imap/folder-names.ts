import { type FolderRole, HELD_FOLDER, UNSURE_FOLDER } from '../../shared/accounts.ts';
import { SPAM_DENIAL } from '../../shared/spam-denial.ts';
import { FILLER_WORDS, ROLE_OF_TRANSLATION } from './folder-vocabulary.ts';

/** For an account whose folder named Junk has another use. */
export const SPARE_JUNK_FOLDER = 'Mailsift Junk';

export const ROLE_OF_FLAG = new Map<string, FolderRole>([
  ['\\Junk', 'junk'],
  ['\\Spam', 'junk'],
  ['\\Trash', 'trash'],
  ['\\Sent', 'sent'],
  ['\\Drafts', 'drafts'],
  ['\\Archive', 'archive'],
  ['\\All', 'archive'],
]);

/** The names that servers give by default, in order of preference, and others that outrank a translation. */
const OWN_NAMES: [FolderRole, string][] = [
  [
    'junk',
    `junk|spam|bulk|spamverdacht|${SPARE_JUNK_FOLDER}|스팸메일함|스팸함|스팸편지함|البريد العشوائي|email sampah`,
  ],
  ['junk', 'uønsket mail|gereksiz e-posta'],
  ['trash', 'trash|已删除|已刪除|刪除的郵件|废纸篓|sampah|item terhapus|ट्रैश'],
  ['sent', 'sent|sent mail|已发邮件|已傳送|보낸메일함|보낸편지함'],
  ['drafts', 'drafts|草稿箱|草稿|下書き'],
  ['archive', 'archive|archives|all mail|archiv|archivo|archivio|arquivo|archief|archiwum|arşiv|архив'],
  ['archive', '归档|存档|封存|所有邮件|アーカイブ'],
  ['held', HELD_FOLDER],
  ['unsure', UNSURE_FOLDER],
];
const OWN_ROLES = new Map(
  OWN_NAMES.flatMap(([role, names]) => names.split('|').map((name) => [name.toLowerCase(), role] as const)),
);
const PREFERENCE = [...OWN_ROLES.keys()];

/** Words for rubbish, by which some servers mean junk and others trash. */
const RUBBISH = new Set(['垃圾箱', '垃圾', 'basura', 'ขยะ', 'šiukšlės', 'szemét']);
const JUNK_WORD = /spam|junk|спам|垃圾[邮郵]件|迷惑|스팸/;
/** Some clients put these around a name that is written from the right. */
const DIRECTION_MARKS = /[\u200e\u200f]/g;
const WORD = /[^\s()[\],./_-]+/g;

export interface NameMeaning {
  role: FolderRole;
  /** False where the name only hints at the role. */
  certain: boolean;
  /** Of several folders with a claim to a role, the lowest has it. */
  rank: number;
}

/** A listed name is exact. One listed word among fillers, as in "My Sent Mail", is not. */
function translated(name: string): { role?: FolderRole; exact?: boolean } {
  const bare = name.replace(DIRECTION_MARKS, '').trim().normalize('NFKC');
  const role = ROLE_OF_TRANSLATION.get(bare);
  if (role) return { role, exact: true };
  const words = (bare.match(WORD) ?? []).filter((word) => !FILLER_WORDS.has(word));
  return words.length === 1 ? { role: ROLE_OF_TRANSLATION.get(words[0]), exact: false } : {};
}

/** What mail programs mean by a folder's name, in the languages that they come in. */
export function meaningOfName(folderName: string): NameMeaning | null {
  const name = folderName.normalize('NFKC').trim().toLowerCase();
  const own = OWN_ROLES.get(name);
  if (own) return { role: own, certain: true, rank: PREFERENCE.indexOf(name) };
  const { role, exact } = RUBBISH.has(name) ? {} : translated(name);
  // Mail is put into Junk, so a name that is merely like the usual one will not do for that.
  if (role) return { role, certain: exact || role !== 'junk', rank: PREFERENCE.length + Number(!exact) };
  const hints = RUBBISH.has(name) || (JUNK_WORD.test(name) && !SPAM_DENIAL.test(name));
  return hints ? { role: 'junk', certain: false, rank: PREFERENCE.length } : null;
}

/** The role that a name gives a folder for certain. */
export function roleNamed(folderName: string): FolderRole | null {
  const meaning = meaningOfName(folderName);
  return meaning?.certain ? meaning.role : null;
}
