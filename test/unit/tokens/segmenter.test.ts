import { cpSync, mkdirSync, mkdtempSync, readdirSync, rmSync, truncateSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { openSegmenter } from '../../../main/mail/tokens/chinese.ts';

const TEXT = '南京市长江大桥';

/** A copy of the dictionaries, under a user folder of that name. */
function installed(user) {
  const root = mkdtempSync(join(tmpdir(), 'mailsift-segmenter-'));
  onTestFinished(() => {
    vi.unstubAllEnvs();
    rmSync(root, { recursive: true });
  });
  const folder = join(root, user, 'dict');
  cpSync(dirname(createRequire(import.meta.url)('nodejieba').DEFAULT_DICT), folder, { recursive: true });
  return { root, folder };
}

test('nodejieba#102: the dictionaries load from a user folder that the native code cannot name', () => {
  // The semicolon makes it abort on every system, as the Chinese does on Windows.
  const { root, folder } = installed('用户;甲');
  const common = join(root, 'ProgramData');
  mkdirSync(common);
  vi.stubEnv('TMPDIR', dirname(folder)).stubEnv('ProgramData', common);
  expect(openSegmenter(folder).cut(TEXT)).toEqual(['南京市', '长江大桥']);
  expect(readdirSync(common)).toEqual([]);
  expect(readdirSync(folder)).toContain('jieba.dict.utf8');
});

test.for([
  ['missing', (file) => rmSync(file)],
  ['cut short', (file) => truncateSync(file, 100_001)],
  ['empty', (file) => truncateSync(file, 0)],
])('with a dictionary that is %s, the process lives and words are still cut', ([, damage]) => {
  const { folder } = installed('user');
  damage(join(folder, 'jieba.dict.utf8'));
  const { hasDictionary, cut } = openSegmenter(folder);
  expect(hasDictionary).toBe(false);
  expect(cut(TEXT)).toContain('南京市');
  expect(cut(TEXT).join('')).toBe(TEXT);
});
