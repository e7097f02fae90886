import { createHash } from 'node:crypto';
import { mkdtempSync, readFileSync, rmdirSync, symlinkSync, unlinkSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import type * as Jieba from 'nodejieba';

const FILES = {
  dict: 'jieba.dict.utf8',
  hmmDict: 'hmm_model.utf8',
  userDict: 'user.dict.utf8',
  idfDict: 'idf.utf8',
  stopWordDict: 'stop_words.utf8',
};
/** Of those files in that order, as nodejieba 3.5.8 ships them. */
const SHA256 = '48b04865561a8e68428e68472bf4ffd8ad7a14b2161ca38cf4bf32795cce21b9';
/** Windows opens no longer path for such a program, with the file's name added. */
const LONGEST_FOLDER = 200;

/** The native code reads a path in Windows' own code page, and cuts one at a semicolon or bar. */
const isPlain = (folder: string): boolean => folder.length <= LONGEST_FOLDER && !/[^ -~]|[;|]/.test(folder);

/** Lends a folder a plain path, through a link that needs no special rights. */
function underPlainPath(folder: string, use: (path: string) => void): void {
  if (isPlain(folder)) return use(folder);
  // On Windows the temporary folder bears the user's name too.
  const parent = [tmpdir(), process.env.ProgramData].find((path) => path && isPlain(path));
  if (!parent) throw new Error('There is no plain path to the dictionaries.');
  const link = join(mkdtempSync(join(parent, 'mailsift-')), 'dict');
  try {
    symlinkSync(folder, link, 'junction');
    use(link);
  } finally {
    unlinkSync(link);
    rmdirSync(dirname(link));
  }
}

/** nodejieba aborts the whole process on a dictionary that it cannot open or parse, so this throws first. */
export function loadJieba(folder?: string): typeof Jieba {
  const jieba = createRequire(import.meta.url)('nodejieba') as typeof Jieba & { DEFAULT_DICT: string };
  underPlainPath(folder ?? dirname(jieba.DEFAULT_DICT), (plain) => {
    const paths = Object.entries(FILES).map(([option, name]) => [option, join(plain, name)] as const);
    const hash = createHash('sha256');
    for (const [, path] of paths) hash.update(readFileSync(path));
    if (hash.digest('hex') !== SHA256) throw new Error('The dictionaries are damaged.');
    jieba.load(Object.fromEntries(paths));
  });
  return jieba;
}
