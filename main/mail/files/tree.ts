import { readdir, realpath, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { faultOf, type FaultyFile, isBookkeeping } from './messages.ts';

async function* inFolder(
  path: string,
  real: string,
  passed: Set<string>,
): AsyncGenerator<string | FaultyFile> {
  passed.add(real);
  const entries = (await readdir(path, { withFileTypes: true })).sort((a, b) => (a.name < b.name ? -1 : 1));
  for (const entry of entries) {
    const child = join(path, entry.name);
    try {
      const isLink = entry.isSymbolicLink();
      const realChild = isLink ? await realpath(child) : join(real, entry.name);
      const kind = isLink ? await stat(child) : entry;
      if (passed.has(realChild) || isBookkeeping(kind.isDirectory() ? `${entry.name}/` : entry.name))
        continue;
      if (kind.isDirectory()) yield* inFolder(child, realChild, passed);
      else if (kind.isFile()) yield child;
    } catch (error) {
      if (!isBookkeeping(entry.name)) yield faultOf(child, error);
    }
  }
}

/** A file, or those at any depth in a folder. What lies at the real paths `apart` is left out. */
export async function* filesUnder(
  path: string,
  apart: Iterable<string> = [],
): AsyncGenerator<string | FaultyFile> {
  try {
    if ((await stat(path)).isDirectory()) yield* inFolder(path, await realpath(path), new Set(apart));
    else yield path;
  } catch (error) {
    yield faultOf(path, error);
  }
}
