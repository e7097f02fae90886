import { Problem } from '../../../../shared/problem.ts';
import { authenticationOf } from '../../../mail/authentication.ts';
import { claimsIn } from '../../../store/contents.ts';
import type { Message } from '../../../store/messages.ts';
import type { Store } from '../../../store/store.ts';

/** Sends the one-click request, and gives the HTTP status. */
export type PostUnsubscribe = (url: URL) => Promise<number>;

/** Only where the account's own server found the unsubscribe headers signed. */
export function oneClickUrlOf(store: Store, { contentId, task }: Message): URL | null {
  const { unsubscribeUrl, claims } = store.contents.get(contentId);
  if (!unsubscribeUrl) return null;
  const { result, signsUnsubscribe } = authenticationOf(claimsIn(claims), store.accounts.ownServers(task));
  const url = URL.parse(unsubscribeUrl);
  return signsUnsubscribe && result !== 'fail' && url?.protocol === 'https:' && !url.username && !url.password
    ? url
    : null;
}

/** What a single message offers, if it is good mail. */
export const unsubscribeUrlOf = (store: Store, message: Message): URL | null =>
  message.verdict === 'good' ? oneClickUrlOf(store, message) : null;

export async function unsubscribe(store: Store, id: number, post?: PostUnsubscribe): Promise<void> {
  const url = unsubscribeUrlOf(store, store.messages.get(id));
  if (!url) throw new Problem('unsubscribe-failed/not-offered');
  await sendOneClick(url, post);
}

export async function sendOneClick(url: URL, post?: PostUnsubscribe): Promise<void> {
  const { postToPublicHost, refusePrivateHost } = await import('./public-post.ts');
  refusePrivateHost(url.hostname);
  const status = await (post ?? postToPublicHost)(url);
  if (status < 200 || status > 299)
    throw new Problem('unsubscribe-failed/refused', { host: url.host, status });
}
