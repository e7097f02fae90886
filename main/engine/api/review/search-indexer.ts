import { setTimeout as sleep } from 'node:timers/promises';
import type { ListAnswer, ListQuestion } from '../../../../shared/lists.ts';
import type { Store } from '../../../store/store.ts';
import type { BulkWriter } from '../../workers/writing/bulk-writer.ts';
import type { Lists } from './lists.ts';

const BATCH = 40;
const PATIENCE_MS = 1000;

/** Fills the search index in short steps, apart from syncing, so that neither waits for the other. */
export class SearchIndexer {
  readonly #store: Store;
  readonly #bulk: BulkWriter;
  #working: Promise<void> | null = null;
  #closed = false;

  constructor(store: Store, bulk: BulkWriter) {
    this.#store = store;
    this.#bulk = bulk;
  }

  /** Resolves once every stored message can be found. */
  catchUp(): Promise<void> {
    this.#working ??= this.#work().finally(() => (this.#working = null));
    return this.#working;
  }

  close(): void {
    this.#closed = true;
  }

  async #work(): Promise<void> {
    const { search } = this.#store;
    while (!this.#closed && search.isBehind()) await this.#bulk.write(() => search.indexSome(BATCH));
  }
}

/**
 * A page of a search. While old mail is still being indexed, what has been found so far serves, and `changed`
 * has the question asked again. That nothing was found is said only once all mail has been searched.
 */
export async function searchPage(
  query: ListQuestion,
  lists: Lists,
  indexer: SearchIndexer,
  changed: () => void,
): Promise<ListAnswer> {
  const indexing = indexer.catchUp().then(() => true);
  for (;;) {
    const isWhole = await Promise.race([indexing, sleep(PATIENCE_MS, false, { ref: false })]);
    const page = lists.page(query);
    if (isWhole) return page;
    if (page.total === 0 && !page.open) continue;
    changed();
    return { ...page, partial: true };
  }
}
