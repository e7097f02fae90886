import { keepPreviousData, QueryClient, useQuery } from '@tanstack/react-query';
import type { ArgumentsOf, Bridge, RequestName, ResultOf } from '../../shared/channels.ts';
import { Problem } from '../../shared/problem.ts';
import { holdPageWhile } from './carried.ts';

declare global {
  interface Window {
    mailsift: Bridge;
  }
}

export const queries = new QueryClient({
  defaultOptions: {
    // The engine says when something has changed, and answers whether or not the computer is online.
    queries: { networkMode: 'always', retry: false, refetchOnWindowFocus: false, gcTime: 30_000 },
    mutations: { networkMode: 'always', gcTime: 0 },
  },
});

let unanswered = 0;
holdPageWhile(() => unanswered > 0);

export async function request<Name extends RequestName>(
  name: Name,
  ...args: ArgumentsOf<Name>
): Promise<ResultOf<Name>> {
  unanswered++;
  const reply = await window.mailsift.request(name, ...args).finally(() => unanswered--);
  if ('value' in reply) return reply.value;
  throw Problem.from(reply.problem);
}

/** The answer to a request, kept up to date. The last answer stays while one for new arguments is on its way. */
export function useAnswer<Name extends RequestName>(name: Name, ...args: ArgumentsOf<Name>) {
  return useQuery({
    queryKey: [name, ...args],
    queryFn: () => request(name, ...args),
    placeholderData: keepPreviousData,
  });
}

const refreshListeners = new Set<() => void>();

export function onRefresh(listener: () => void): () => void {
  refreshListeners.add(listener);
  return () => void refreshListeners.delete(listener);
}

/** Asks again for everything on screen, except bodies, which never change and come from the server. */
export function refreshAll(): Promise<void> {
  for (const listener of refreshListeners) listener();
  return queries.invalidateQueries({ predicate: ({ queryKey }) => queryKey[0] !== 'body' });
}
