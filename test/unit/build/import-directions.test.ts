import { join } from 'node:path';
import { expect, test } from 'vitest';
import { mayImport } from '../../../build/import-directions.js';
import { ROOT } from '../../../build/launcher/places.js';

test.each([
  ['main/cli/commands/a.ts', '../../engine/engine.ts', true],
  ['main/engine/a.ts', '../store/b.ts', true],
  ['main/store/a.ts', '../../shared/mail.ts', true],
  ['main/shell/a.ts', 'electron', true],
  ['main/mail/tokens/a.ts', 'nodejieba', true],
  ['renderer/a.tsx', 'react-dom/client', true],
  ['main/engine/api/a.ts', '../mailbox/b.ts', true],
  ['main/cli/a.ts', '../lab/b.ts', true],
  ['main/engine/mailbox/a.ts', '../api/b.ts', false],
  ['main/engine/learner/a.ts', '../mailbox/b.ts', false],
  ['main/engine/a.ts', './learner/b.ts', false],
  ['main/engine/api/a.ts', '../../lab/b.ts', false],
  ['main/shell/a.ts', '../lab/b.ts', false],
  ['main/cli/a.ts', '../store/b.ts', false],
  ['main/store/a.ts', '../engine/b.ts', false],
  ['main/imap/a.ts', '../accounts/b.ts', false],
  ['main/engine/a.ts', 'electron/main', false],
  ['main/engine/a.ts', 'imapflow', false],
  ['main/engine/a.ts', '../../test/support/b.ts', false],
  ['main/classifier/a.ts', 'node:fs', false],
  ['renderer/a.tsx', 'path', false],
  ['renderer/a.tsx', '../main/engine/b.ts', false],
  ['shared/a.ts', '../renderer/b.ts', false],
])('%s may import %s: %s', (file, specifier, allowed) => {
  expect(mayImport(join(ROOT, file), specifier)).toBe(allowed);
});
