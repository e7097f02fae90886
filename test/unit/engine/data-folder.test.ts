import { chmodSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { privateFolder } from '../../../main/engine/data-folder.ts';
import { scratchFolder } from '../../support/command-line.ts';

test('an empty folder is closed to others, and one in use for other things is left as it is', () => {
  const [empty, used] = [scratchFolder(), scratchFolder()];
  writeFileSync(join(used, 'notes.txt'), '');
  for (const folder of [empty, used]) chmodSync(folder, 0o755);
  const modes = [empty, used, join(used, 'new')].map(
    (folder) => statSync(privateFolder(folder)).mode & 0o777,
  );
  expect(modes).toEqual([0o700, 0o755, 0o700]);
});
