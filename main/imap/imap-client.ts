import { ImapFlow } from 'imapflow';
import type { Secret, ServerSettings } from '../../shared/accounts.ts';
import { VERSION } from '../../shared/version.ts';
import { checkedTransport } from './checked-transport.ts';

/** Room for a server that ignores the requested length and sends a whole message. */
const MAX_LITERAL_BYTES = 160 * 1024 * 1024;
export const CLIENT_INFO = {
  name: 'Mailsift',
  version: VERSION,
  vendor: 'Mailsift',
  'support-url': false,
} as const;

/** An imapflow client, not yet connected. `onError` hears of every failure, thrown or only logged. */
export function imapClient(
  settings: ServerSettings,
  secret: Secret,
  silenceMs: number,
  onError: (error: unknown) => void,
): ImapFlow {
  const report = ({ err }: { err?: unknown }) => err && onError(err);
  const ignore = () => {};
  return new ImapFlow({
    host: settings.host,
    port: settings.port,
    ...(settings.security === 'tls' ? { secure: true } : { secure: false, doSTARTTLS: true }),
    transport: checkedTransport(settings),
    auth: { user: settings.user, ...('password' in secret ? { pass: secret.password } : secret) },
    clientInfo: CLIENT_INFO,
    logger: { debug: ignore, info: ignore, warn: report, error: report },
    disableAutoIdle: true,
    // Renewing IDLE tests the connection. imapflow's own test would end IDLE for good.
    maxIdleTime: silenceMs * (2 / 3),
    disableCompression: true,
    connectionTimeout: silenceMs / 2,
    greetingTimeout: silenceMs / 2,
    socketTimeout: silenceMs,
    maxLiteralSize: MAX_LITERAL_BYTES,
  }).on('error', onError);
}
