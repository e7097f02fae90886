import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import tls from 'node:tls';

/** Commands that change anything on the server. */
export const WRITES = /^(UID )?(MOVE|COPY|STORE|EXPUNGE|CLOSE|APPEND|CREATE|DELETE|RENAME)\b/;

/** Calls back with each line, and with the literals that belong to it, as a byte string. */
function onLines(socket, take, onWaiting = () => {}) {
  let text = '';
  socket.setEncoding('latin1').on('data', (chunk) => {
    text += chunk;
    for (let from = 0, end; (end = text.indexOf('\r\n', from)) >= 0;) {
      const literal = /\{(\d+)\+?\}$/.exec(text.slice(Math.max(from, end - 16), end));
      from = literal ? end + 2 + Number(literal[1]) : 0;
      if (literal) continue;
      take(text.slice(0, end));
      text = text.slice(end + 2);
    }
    if (/\{\d+\}\r\n$/.test(text.slice(-16))) onWaiting();
  });
}

/**
 * Stands between Mailsift and a test server, and records the commands. `intercept(command, connection)` may
 * answer 'cut', 'cut after' (the server acts, and its answer is lost), 'stall', or a reply such as 'NO why'.
 * `translate(command)` changes what the server is asked.
 * `rewrite(line, connection)` changes what the server says, and drops the line by giving null.
 */
export async function startProxy(server) {
  const [cert, key] = ['cert.pem', 'key.pem'].map((name) => readFileSync(join(server.root, name), 'utf8'));
  const connections = new Set();

  function serve(client) {
    const upstream = tls.connect({ host: server.host, port: server.port, ca: cert }).setNoDelay(true);
    const connection = {
      stalled: false,
      commands: [],
      closed: Promise.all(
        [client, upstream].map((socket) => new Promise((resolve) => socket.on('close', resolve))),
      ),
      cut: () => client.destroy(),
    };
    const say = (socket, line) => socket.writable && socket.write(`${line}\r\n`, 'latin1');
    let lastTag = null;
    let turn = Promise.resolve();
    connections.add(connection);
    proxy.connectionCount++;
    client.setNoDelay(true).on('error', () => {});
    client.on('close', () => upstream.end());
    upstream.on('error', () => {});
    upstream.on('close', () => connections.delete(connection) && client.end());

    async function pass(line) {
      if (connection.stalled || client.destroyed) return;
      const [, tag, command] = /^(\S+) (.*)$/s.exec(line) ?? [];
      if (!command) return say(upstream, line);
      proxy.commands.push(command);
      connection.commands.push(command);
      const order = await proxy.intercept(command, connection);
      if (order === 'cut after') lastTag = tag;
      if (!order || lastTag) say(upstream, `${tag} ${proxy.translate(command)}`);
      else if (order === 'cut') connection.cut();
      else if (order === 'stall') connection.stalled = true;
      else say(client, `${tag} ${order}`);
    }
    // Commands are passed on whole, so the proxy itself gives leave to send a literal.
    const withoutWaiting = (line) => line.replace(/\{(\d+)\}\r\n/, '{$1+}\r\n');
    onLines(
      client,
      (line) => (turn = turn.then(() => pass(withoutWaiting(line)))),
      () => say(client, '+ Go on'),
    );
    onLines(upstream, (line) => {
      if (lastTag && line.startsWith(`${lastTag} `)) connection.cut();
      const said = lastTag || connection.stalled ? null : proxy.rewrite(line, connection);
      if (said !== null) say(client, said);
    });
  }

  const listener = tls.createServer({ cert, key }, serve).listen(0, '127.0.0.1');
  await once(listener, 'listening');
  const { port } = listener.address();
  const proxy = {
    ...server,
    port,
    settings: (user) => ({ ...server.settings(user), port }),
    commands: [],
    connections,
    connectionCount: 0,
    intercept: () => undefined,
    translate: (command) => command,
    rewrite: (line) => line,

    /** Resolves once the server has let go of every connection. */
    async cutAll() {
      for (const connection of connections) connection.cut();
      await Promise.all([...connections].map(({ closed }) => closed));
    },

    async stop() {
      listener.close();
      await proxy.cutAll();
    },
  };
  return proxy;
}
