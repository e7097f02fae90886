import net from 'node:net';
import tls from 'node:tls';
import type { ImapTransport } from 'imapflow';
import type { ServerSettings } from '../../shared/accounts.ts';
import { Problem } from '../../shared/problem.ts';
import { allowSlowLinks, prepareNetwork } from '../network/network.ts';

const hexDigits = (fingerprint: string) => fingerprint.replaceAll(':', '').toUpperCase();

function refusalOf(socket: tls.TLSSocket, server: ServerSettings): Problem | null {
  const fingerprint = socket.getPeerCertificate().fingerprint256 ?? '';
  if (server.fingerprint) {
    if (hexDigits(fingerprint) === hexDigits(server.fingerprint)) return null;
    return new Problem('changed-certificate', { host: server.host, fingerprint });
  }
  if (socket.authorized) return null;
  return new Problem('untrusted-certificate', {
    host: server.host,
    code: String(socket.authorizationError),
    fingerprint,
  });
}

/**
 * Sockets that reach imapflow only once the certificate is valid, or is the one pinned for the account.
 * The refusal is ours and not Node's, because Node's hides the fingerprint that the person needs to
 * see, and an environment variable can turn it off.
 */
export function checkedTransport(server: ServerSettings): ImapTransport {
  const { host, port, ca } = server;
  if (ca || server.fingerprint) allowSlowLinks();
  else prepareNetwork();
  const secure = (over: tls.ConnectionOptions, onSecure: () => void) => {
    const servername = net.isIP(host) ? undefined : host;
    const socket = tls.connect({ ...over, host, servername, ca, rejectUnauthorized: false }, () => {
      const refusal = refusalOf(socket, server);
      if (refusal) socket.destroy(refusal);
      else onSecure();
    });
    return socket.setNoDelay(true);
  };
  return {
    connect: (options, onConnect) =>
      options.secure ? secure({ port }, onConnect) : net.connect({ host, port, noDelay: true }, onConnect),
    upgrade: (socket, _options, onSecure) => secure({ socket }, onSecure),
  };
}
