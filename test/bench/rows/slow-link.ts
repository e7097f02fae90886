import { once } from 'node:events';
import { type AddressInfo, connect, createServer, type Socket } from 'node:net';
import { compared, counted, type Findings } from '../figures.ts';
import { mbsync } from '../peers.ts';
import type { Rig } from '../rig.ts';

const ROUND_TRIP_MS = 100;

/** A loopback proxy that holds everything back by half the round trip, and counts the client's turns to speak. */
async function startSlowLink(serverPort: number) {
  let turns = 0;
  const proxy = createServer({ noDelay: true }, (client) => {
    const server = connect({ host: '127.0.0.1', port: serverPort, noDelay: true });
    let lastSpeaker: Socket = server;
    const later = (act: () => void) => setTimeout(act, ROUND_TRIP_MS / 2);
    function relay(from: Socket, to: Socket): void {
      from.on('error', () => {}).on('close', () => later(() => to.end()));
      from.on('data', (bytes) => {
        if (from === client && lastSpeaker === server) turns++;
        if (from === client) lastSpeaker = client;
        later(() => {
          if (from === server) lastSpeaker = server;
          to.write(bytes);
        });
      });
    }
    relay(client, server);
    relay(server, client);
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  return { port: (proxy.address() as AddressInfo).port, turns: () => turns, stop: () => proxy.close() };
}

export async function* slowLink(rig: Rig): Findings {
  const link = await startSlowLink(rig.server.port);
  const small = Math.ceil(rig.messages / 10);
  const mailboxes = [
    { count: small, address: await rig.mailbox('small', small) },
    { count: rig.messages, address: await rig.ordinaryMailbox() },
  ];
  try {
    for (const { count, address } of mailboxes) {
      const home = await rig.home([address], link.port);
      const turnsBefore = link.turns();
      const ours = await rig.mailsift(home, ['sync']);
      const work = `First sync of ${counted(count)} with ${ROUND_TRIP_MS} ms of delay, in ${link.turns() - turnsBefore} round trips`;
      yield compared(work, ours, 'mbsync alone', await mbsync(rig, address, rig.folder(), link.port));
    }
  } finally {
    link.stop();
  }
}
