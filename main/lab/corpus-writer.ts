import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { fileFailure } from '../../shared/file-failure.ts';
import type { Label } from '../../shared/mail.ts';

/** Writes messages and their index. It replaces no file. */
export async function writeCorpus(folder: string, mail: { label: Label; source: Buffer }[]): Promise<void> {
  const lines = mail.map(({ label }, at) => `${label === 'good' ? 'ham' : 'spam'} data/${at}.eml\n`);
  try {
    await mkdir(folder, { recursive: true });
    await writeFile(join(folder, 'index'), lines.join(''), { flag: 'wx' });
    await mkdir(join(folder, 'data'), { recursive: true });
    for (const [at, { source }] of mail.entries()) {
      await writeFile(join(folder, 'data', `${at}.eml`), source, { flag: 'wx' });
    }
  } catch (cause) {
    throw new Error(`Cannot write a corpus in ${folder}: ${fileFailure(cause)}`, { cause });
  }
}
