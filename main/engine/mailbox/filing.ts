import { Flag } from '../../../shared/flags.ts';
import type { Pile } from '../../../shared/kinds.ts';
import type { ActionCause } from '../../../shared/review.ts';
import type { Account } from '../../store/accounts.ts';
import type { Folder } from '../../store/folders.ts';
import type { Message } from '../../store/messages.ts';
import type { Store } from '../../store/store.ts';
import { type Destination, destinationOf, type FilingChoices } from '../policy/filing.ts';
import { pathFor } from '../policy/folders.ts';
import { clock } from '../time.ts';
import { folderFor } from './folders.ts';

const USUAL_FOLDERS: Record<Pile, string> = {
  later: 'Later',
  bulk: 'Newsletters',
  list: 'Lists',
  transaction: 'Transactions',
};

export interface Filed {
  message: Message;
  cause: ActionCause;
  to: Folder;
}

/** Gives a pile its folder, if it has none yet. */
export function nameFolder(store: Store, account: Account, pile: Pile, wanted = USUAL_FOLDERS[pile]): string {
  const known = store.kinds.filingsOf(account.address).find((filing) => filing.pile === pile);
  if (known) return known.path;
  const path = pathFor(wanted, store.folders.of(account.id));
  store.kinds.setFiling({ task: account.address, pile, path, active: 0 });
  return path;
}

/** An account's choices about filing, as they stand when it is made. */
export class Filer {
  readonly #store: Store;
  readonly #account: Account;
  readonly #choices: Pick<FilingChoices, 'piles' | 'categories'>;
  readonly #paths: Map<Pile, string>;
  readonly #folders: Map<string, Folder>;

  /** `alsoCategory` is filed even if it is only suggested. */
  constructor(store: Store, account: Account, alsoCategory?: string) {
    this.#store = store;
    this.#account = account;
    const [filings, folders] = [store.kinds.filingsOf(account.address), store.folders.of(account.id)];
    this.#paths = new Map(filings.map(({ pile, path }) => [pile, path]));
    this.#folders = new Map(folders.map((folder) => [folder.path, folder]));
    this.#choices = {
      piles: filings.filter(({ active }) => active).map(({ pile }) => pile),
      categories: folders
        .filter(({ category, path, onServer }) => onServer && (category === 'file' || path === alsoCategory))
        .map(({ path }) => path),
    };
  }

  /** The move that the choices call for, from the Inbox. `stay` also keeps the message out of Junk. */
  moveOf(message: Message): Filed | 'stay' | null {
    const { accountId, task, sender, kind, flags } = message;
    const choice = (kind === 'bulk' && this.#store.subscriptions.choiceOf(task, sender)?.choice) || null;
    const senderAuthenticates = () => this.#store.subscriptions.authenticates({ accountId, sender });
    const destination = destinationOf(
      message,
      { ...this.#choices, choice, senderAuthenticates },
      clock.now(),
    );
    if (destination === null || destination === 'stay') return destination;
    const to = this.#folderOf(destination);
    // A star asks for the message to be kept in sight, and a folder may since have become Junk or Trash.
    if (flags & (Flag.flagged | Flag.deleted) || (to.onServer && !to.ordinary)) return 'stay';
    if (this.#store.kinds.wasPutBack(message)) return 'stay';
    if ('category' in destination) return { message, to, cause: 'filed' };
    return { message, to, cause: destination.pile === 'later' ? (choice ?? 'later') : 'filed-kind' };
  }

  /** The moves that changed choices call for: out of the Inbox, or back from where earlier ones put the mail. */
  refile(messages: Message[]): Pick<Filed, 'message' | 'to'>[] {
    const inbox = folderFor(this.#store, this.#account.id, 'inbox');
    return messages.flatMap((message) => {
      if (message.targetId !== inbox.id && !this.#store.kinds.wasFiled(message)) return [];
      const move = this.moveOf(message);
      const to = move === null || move === 'stay' ? inbox : move.to;
      return to.id === message.targetId ? [] : [{ message, to }];
    });
  }

  #folderOf(destination: Exclude<Destination, 'stay' | null>): Folder {
    const path =
      'category' in destination
        ? destination.category
        : (this.#paths.get(destination.pile) ?? nameFolder(this.#store, this.#account, destination.pile));
    const folder = this.#folders.get(path) ?? this.#store.folders.ensure(this.#account.id, path);
    this.#folders.set(path, folder);
    return folder;
  }
}

/** What the person's choices say of new mail, by message. They hold whether or not the account moves spam. */
export function plannedFilings(store: Store, account: Account, since: number): Map<number, Filed | 'stay'> {
  const arrivals = store.kinds.arrivals(
    account.id,
    store.folders.withRole(account.id, 'inbox')?.id ?? 0,
    since,
  );
  if (arrivals.length === 0) return new Map();
  const filer = new Filer(store, account);
  return new Map(
    arrivals.flatMap((message) => {
      const move = filer.moveOf(message);
      return move ? [[message.id, move] as const] : [];
    }),
  );
}
