import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { publicLookup, refusePrivateHost } from '../../../main/engine/api/review/public-post.ts';

// These only examine text: nothing is looked up or contacted.
test.each([
  '127.0.0.1',
  '0x7f.1',
  '2130706433',
  '0.0.0.0',
  '10.1.2.3',
  '192.168.0.1',
  '169.254.0.1',
  '100.64.0.1',
  '198.18.0.7',
  '[::1]',
  '[::ffff:7f00:1]',
  '[fd00::1]',
  'localhost',
  'a.localhost.',
])('%s is a private address', (host) =>
  expect(() => refusePrivateHost(new URL(`https://${host}/`).hostname)).toThrow(/private network/),
);

test('a name is refused when any of its addresses is private, but not for a proxy’s stand-in address', async () => {
  const lookUp = (...addresses) =>
    promisify(publicLookup(async () => addresses.map((address) => ({ address, family: 4 }))))(
      'list.example',
      {},
    );
  await expect(lookUp('11.0.0.1', '127.0.0.1')).rejects.toThrow(/private network/);
  await expect(lookUp('198.18.0.7')).resolves.toHaveLength(1);
  await expect(lookUp('11.0.0.1')).resolves.toEqual([{ address: '11.0.0.1', family: 4 }]);
});
