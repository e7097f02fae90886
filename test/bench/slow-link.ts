import { once } from 'node:events';
import { type AddressInfo, connect, createServer, type Socket } from 'node:net';

export const ROUND_TRIP_MS = 100;

/** A loopback proxy that holds everything back by half the round trip. */
export async function startSlowLink(serverPort: number) {
  const proxy = createServer({ noDelay: true }, (client) => {
    const server = connect({ host: '127.0.0.1', port: serverPort, noDelay: true });
    const later = (act: () => void) => setTimeout(act, ROUND_TRIP_MS / 2);
    function relay(from: Socket, to: Socket): void {
      from.on('error', () => {}).on('close', () => later(() => to.end()));
      from.on('data', (bytes) => later(() => to.write(bytes)));
    }
    relay(client, server);
    relay(server, client);
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  return { port: (proxy.address() as AddressInfo).port, stop: () => proxy.close() };
}
