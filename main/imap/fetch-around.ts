import { Problem } from '../../shared/problem.ts';

/** Yahoo answers "try again later" for a message that it will never give, so a busy server is suspected too. */
export const mayBeOneMessage = (error: unknown): boolean =>
  error instanceof Problem && (error.code === 'server-refused' || error.code === 'throttled');

async function unlessRefused<Row>(fetching: Promise<Row[]>): Promise<Row[] | null> {
  try {
    return await fetching;
  } catch (error) {
    if (mayBeOneMessage(error)) return null;
    throw error;
  }
}

/**
 * Fetches messages, leaving out those that the server will not give. A message is blamed only while another
 * of the folder can be had, or it is alone there: a server that gives nothing is failing, and its mail is sound.
 */
export async function fetchAround<Row>(
  uids: number[],
  fetch: (uids: number[]) => Promise<Row[]>,
  everyUid: () => Promise<number[]>,
): Promise<Row[]> {
  async function halving(part: number[], witness: number): Promise<Row[]> {
    const rows = await unlessRefused(fetch(part));
    if (rows) return rows;
    if (part.length === 1) return fetch([witness]).then(() => []);
    const half = Math.ceil(part.length / 2);
    return [...(await halving(part.slice(0, half), witness)), ...(await halving(part.slice(half), witness))];
  }

  try {
    return await fetch(uids);
  } catch (error) {
    if (!mayBeOneMessage(error)) throw error;
    const all = await everyUid();
    if (all.length === 0) return [];
    for (const witness of new Set([all[0], all[all.length >> 1], all[all.length - 1]]))
      if (await unlessRefused(fetch([witness]))) return halving(uids, witness);
    if (all.length > 1) throw error;
    return [];
  }
}
