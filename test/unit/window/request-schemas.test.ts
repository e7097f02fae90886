import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { checkRequest } from '../../../main/shell/request-schemas.ts';

const server = { host: 'imap.example.com', port: 993, security: 'tls', user: 'a' };
const account = {
  address: 'a@example.com',
  server,
  login: { kind: 'password' },
  password: 'p',
  moving: false,
};

test('a well-formed request passes unchanged', () => {
  expect(checkRequest('addAccount', account)).toEqual({ name: 'addAccount', request: account });
});

test.each([
  ['constructor', undefined],
  ['close', undefined],
  ['addAccount', { ...account, login: { kind: 'command', command: 'true' } }],
  ['addAccount', { ...account, server: { ...server, security: 'none' } }],
  ['exportData', { path: 'chosen-by-the-page' }],
  ['learnFromFiles', { paths: ['chosen-by-the-page'] }],
  ['surveyFiles', { label: 'spam', accountId: null, pick: 'files', paths: ['chosen-by-the-page'] }],
  ['openLink', { url: 'file:///notes.txt' }],
  ['openLink', { url: 'javascript:void 0' }],
  ['openLink', { url: 'mailto:a@example.com' }],
  ['mark', { ids: ['1'], label: 'spam' }],
  ['mark', { ids: [], label: 'spam' }],
  ['list', { view: 'inbox', accountId: null, offset: 0, limit: 1e6 }],
  ['list', { view: 'inbox', accountId: null, offset: -1, limit: 10 }],
])('refuses %s with %j', (name, request) => {
  expect(() => checkRequest(name, request)).toThrow(expect.objectContaining({ code: 'bad-input' }));
});

test('arbitrary values are refused as bad input', async () => {
  const property = fc.property(
    fc.constantFrom('mark', 'list', 'addAccount', 'openLink'),
    fc.anything(),
    (name, request) => {
      expect(() => checkRequest(name, request)).toThrow(expect.objectContaining({ code: 'bad-input' }));
    },
  );
  await fc.assert(property, { seed: 1 });
});
