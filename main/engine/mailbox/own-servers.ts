import { providerOfHost } from '../../accounts/providers.ts';
import { authenticationOf } from '../../mail/authentication.ts';
import type { Folder } from '../../store/folders.ts';
import type { Pass } from '../context.ts';
import { ownServersNow, SERVER_EVIDENCE } from '../policy/own-servers.ts';
import type { Downloaded } from './download.ts';

/** The authserv-ids of the account's own server: its provider's, or what its latest mail shows, with a new batch. */
export function ownServers({ store, account }: Pass, folder: Folder, batch: Downloaded[]): string[] {
  const known = store.accounts.ownServers(account.address);
  const fixed = providerOfHost(account.server.host)?.authServers;
  if (!fixed && folder.role !== 'inbox') return known;
  const stored = fixed ? [] : store.contents.recentClaims(folder.id, SERVER_EVIDENCE);
  const fresh = batch
    .map(({ receivedAt, parsed }) => ({ receivedAt, claims: parsed.summary.claims }))
    .reverse();
  const isOld = batch.every(({ uid }) => uid < folder.backlogBelow);
  const latest = (isOld ? [...stored, ...fresh] : [...fresh, ...stored]).sort(
    (a, b) => b.receivedAt - a.receivedAt,
  );
  const servers =
    fixed ??
    ownServersNow(
      latest.slice(0, SERVER_EVIDENCE).map(({ claims }) => claims),
      known,
    );
  if (servers.toSorted().join() === known.toSorted().join() && servers.length === known.length) return known;

  store.accounts.setOwnServers(account.address, servers);
  // The mail that showed the new name was stored before that was believed.
  for (const { id, claims } of stored) {
    const { result } = authenticationOf(claims, servers);
    if (result === 'pass') store.messages.update(id, { authentication: result, stale: 1 });
  }
  return servers;
}
