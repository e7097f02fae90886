import type { Digest, Summary } from '../../../shared/mail.ts';

const LIST_HEADERS = ['list-post', 'list-id', 'mailing-list'];

/** What warnings need of a digest, so that they can be worked out without it. */
export function outwardSigns({
  headers,
  disguisedLinks = [],
}: Digest): Pick<Summary, 'list' | 'disguisedLinks'> {
  return { list: headers.find(([name]) => LIST_HEADERS.includes(name))?.[1] ?? '', disguisedLinks };
}
