import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Store } from '../../store/store.ts';

const BATCH = 40;

/** Fills the search index in short steps, apart from syncing, so that neither waits for the other. */
export class SearchIndexer {
  readonly #store: Store;
  #working: Promise<void> | null = null;
  #closed = false;

  constructor(store: Store) {
    this.#store = store;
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
    while (!this.#closed && this.#store.search.indexSome(BATCH)) await nextTurn();
  }
}
