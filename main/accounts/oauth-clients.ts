import type { OAuthClient, OAuthProvider } from '../../shared/accounts.ts';
import type { Settings } from '../../shared/settings.ts';

/** The build replaces each variable that it is given with its value, so they are spelled out in full. */
function builtInClient(provider: OAuthProvider): Partial<OAuthClient> {
  return provider === 'google'
    ? { id: process.env.MAILSIFT_GOOGLE_CLIENT_ID, secret: process.env.MAILSIFT_GOOGLE_CLIENT_SECRET }
    : { id: process.env.MAILSIFT_MICROSOFT_CLIENT_ID };
}

/** The client from the settings, or else from the build or the environment. */
export function oauthClientFor(
  provider: OAuthProvider,
  settings: Settings['oauthClients'],
): OAuthClient | null {
  for (const client of [settings[provider], builtInClient(provider)]) {
    const id = client?.id?.trim();
    if (id) return { id, secret: client?.secret?.trim() };
  }
  return null;
}
