import * as oauth from 'oauth4webapi';
import type { OAuthClient, OAuthProvider } from '../../shared/accounts.ts';
import { Problem } from '../../shared/problem.ts';
import { prepareNetwork } from '../network/network.ts';
import { listenForRedirect } from './redirect-listener.ts';

interface Authority {
  name: string;
  server: oauth.AuthorizationServer & { authorization_endpoint: string };
  /** The name under which its console registers a loopback redirect on any port. */
  redirectHost: string;
  parameters: Record<string, string>;
}

const MICROSOFT = 'https://login.microsoftonline.com/common';

const AUTHORITIES: Record<OAuthProvider, Authority> = {
  google: {
    name: 'Google',
    server: {
      issuer: 'https://accounts.google.com',
      authorization_endpoint: 'https://accounts.google.com/o/oauth2/v2/auth',
      token_endpoint: 'https://oauth2.googleapis.com/token',
    },
    redirectHost: '127.0.0.1',
    // Without fresh consent, a second sign-in brings no refresh token.
    parameters: { scope: 'https://mail.google.com/', access_type: 'offline', prompt: 'consent' },
  },
  microsoft: {
    name: 'Microsoft',
    server: {
      issuer: `${MICROSOFT}/v2.0`,
      authorization_endpoint: `${MICROSOFT}/oauth2/v2.0/authorize`,
      token_endpoint: `${MICROSOFT}/oauth2/v2.0/token`,
    },
    redirectHost: 'localhost',
    parameters: { scope: 'https://outlook.office.com/IMAP.AccessAsUser.All offline_access' },
  },
};

const REQUEST_TIMEOUT_MS = 30_000;
const SIGN_IN_TIMEOUT_MS = 10 * 60_000;
const CLIENT_ERRORS = ['invalid_client', 'unauthorized_client', 'deleted_client'];
const PASSING_ERRORS = ['temporarily_unavailable', 'server_error'];

export interface Tokens {
  accessToken: string;
  refreshToken: string;
}

/** Only a refusal asks the person to sign in again. An outage is retried like any other. */
function explain(error: unknown, name: string): Problem {
  if (error instanceof Problem) return error;
  const answered =
    error instanceof oauth.ResponseBodyError || error instanceof oauth.AuthorizationResponseError;
  const code = answered ? error.error.replace(/\W/g, '').slice(0, 60) : '';
  if (CLIENT_ERRORS.includes(code) || error instanceof oauth.WWWAuthenticateChallengeError) {
    return new Problem('oauth-client-needed/refused', { provider: name });
  }
  if (error instanceof oauth.ResponseBodyError && error.status === 429) {
    return new Problem('throttled/sign-in', { provider: name });
  }
  if (answered && !PASSING_ERRORS.includes(code)) {
    return new Problem('sign-in-needed/refused', { provider: name, code });
  }
  // The library's errors carry the response, tokens included, so none is kept as a cause.
  return new Problem('offline/sign-in', { provider: name });
}

/** One registered client at one provider. */
export class OAuthApp {
  readonly #authority: Authority;
  readonly #client: oauth.Client;
  readonly #authentication: oauth.ClientAuth;

  constructor(provider: OAuthProvider, { id, secret }: OAuthClient) {
    prepareNetwork();
    this.#authority = AUTHORITIES[provider];
    this.#client = { client_id: id };
    this.#authentication = secret ? oauth.ClientSecretPost(secret) : oauth.None();
  }

  /** Has the person sign in with their browser, and gives the refresh token. */
  async signIn(
    address: string,
    openBrowser: (url: string) => Promise<void>,
    cancel: AbortSignal,
  ): Promise<string> {
    const { name, server, redirectHost, parameters } = this.#authority;
    const state = oauth.generateRandomState();
    const verifier = oauth.generateRandomCodeVerifier();
    const challenge = await oauth.calculatePKCECodeChallenge(verifier);
    const listener = await listenForRedirect(state, cancel, SIGN_IN_TIMEOUT_MS);
    const redirectUri = `http://${redirectHost}:${listener.port}`;
    const query = new URLSearchParams({
      ...parameters,
      client_id: this.#client.client_id,
      redirect_uri: redirectUri,
      response_type: 'code',
      login_hint: address,
      state,
      code_challenge: challenge,
      code_challenge_method: 'S256',
    });
    try {
      // Some ways of opening a browser return only when it is closed, so only their failure counts.
      const opened = openBrowser(`${server.authorization_endpoint}?${query.toString()}`);
      const answer = await Promise.race([listener.arrival, opened.then(() => listener.arrival)]);
      if (!answer) throw new Problem('sign-in-needed/unfinished', { provider: name });
      return await this.#redeem(answer, { state, verifier, redirectUri });
    } finally {
      listener.close();
    }
  }

  /** A new access token, and the refresh token to use next time. */
  async refresh(refreshToken: string): Promise<Tokens> {
    const { name, server } = this.#authority;
    try {
      const signal = AbortSignal.timeout(REQUEST_TIMEOUT_MS);
      const response = await oauth.refreshTokenGrantRequest(
        server,
        this.#client,
        this.#authentication,
        refreshToken,
        { signal },
      );
      const tokens = await oauth.processRefreshTokenResponse(server, this.#client, response);
      return { accessToken: tokens.access_token, refreshToken: tokens.refresh_token ?? refreshToken };
    } catch (error) {
      throw explain(error, name);
    }
  }

  async #redeem(answer: URLSearchParams, sent: { state: string; verifier: string; redirectUri: string }) {
    const { name, server } = this.#authority;
    try {
      const response = await oauth.authorizationCodeGrantRequest(
        server,
        this.#client,
        this.#authentication,
        oauth.validateAuthResponse(server, this.#client, answer, sent.state),
        sent.redirectUri,
        sent.verifier,
        { signal: AbortSignal.timeout(REQUEST_TIMEOUT_MS) },
      );
      const { refresh_token } = await oauth.processAuthorizationCodeResponse(server, this.#client, response);
      if (refresh_token) return refresh_token;
      throw new Problem('sign-in-needed/not-lasting', { provider: name });
    } catch (error) {
      throw explain(error, name);
    }
  }
}
