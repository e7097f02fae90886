import { createHash, randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { vi } from 'vitest';

const realFetch = globalThis.fetch;

/**
 * A strict OAuth server on loopback: it checks the client, PKCE and the redirect, and accepts each code and
 * refresh token once. Until `stop`, every `fetch` of this process comes here instead of to a provider.
 */
export async function startOAuthServer({ clientId = 'test-client' } = {}) {
  const codes = new Map();
  const refreshTokens = new Map();
  const accessTokens = new Map();

  function issue(user) {
    const tokens = { access_token: randomUUID(), refresh_token: randomUUID(), token_type: 'Bearer' };
    control.everyToken.push(tokens.access_token, tokens.refresh_token);
    accessTokens.set(tokens.access_token, user);
    refreshTokens.set(tokens.refresh_token, user);
    return [200, tokens];
  }

  function take(map, key) {
    const value = map.get(key);
    map.delete(key);
    return value;
  }

  function grant(form) {
    control.tokenRequests.push(form);
    if (control.outage) return control.outage;
    if (form.client_id !== clientId) return [401, { error: 'invalid_client' }];
    if (form.grant_type === 'refresh_token') {
      const user = take(refreshTokens, form.refresh_token);
      return user ? issue(user) : [400, { error: 'invalid_grant' }];
    }
    const asked = take(codes, form.code);
    const challenge = createHash('sha256').update(form.code_verifier).digest('base64url');
    const matches = asked?.code_challenge === challenge && asked.redirect_uri === form.redirect_uri;
    return matches ? issue(asked.login_hint) : [400, { error: 'invalid_grant' }];
  }

  function authorize(query) {
    const code = randomUUID();
    codes.set(code, query);
    const answer = control.consents ? { code } : { error: 'access_denied' };
    return `${query.redirect_uri}?${new URLSearchParams({ ...answer, state: query.state })}`;
  }

  function introspect({ token }) {
    return [
      200,
      accessTokens.has(token) ? { active: true, email: accessTokens.get(token) } : { active: false },
    ];
  }

  const server = createServer(async (request, response) => {
    const { pathname, searchParams } = new URL(request.url, 'http://localhost');
    if (request.method === 'GET') {
      return response.writeHead(302, { location: authorize(Object.fromEntries(searchParams)) }).end();
    }
    const form = Object.fromEntries(new URLSearchParams(await text(request)));
    const [status, body] = pathname === '/introspect' ? introspect(form) : grant(form);
    response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const origin = `http://127.0.0.1:${server.address().port}`;
  const local = (url) => origin + new URL(url).pathname + new URL(url).search;
  vi.stubGlobal('fetch', (url, options) => realFetch(local(url), options));

  const control = {
    clientId,
    introspectionUrl: `${origin}/introspect`,
    /** Whether the person at the browser agrees. */
    consents: true,
    /** A status and body to give in place of any token. */
    outage: null,
    opened: [],
    everyToken: [],
    tokenRequests: [],
    userOf: (accessToken) => accessTokens.get(accessToken),
    revokeAll() {
      refreshTokens.clear();
      accessTokens.clear();
    },
    /** Plays the browser: visits the address and follows the redirect back to Mailsift. */
    async openBrowser(url) {
      control.opened.push(new URL(url));
      await (await realFetch(local(url))).text();
    },
    stop() {
      vi.unstubAllGlobals();
      server.close().closeAllConnections();
    },
  };
  return control;
}
