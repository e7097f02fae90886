import first from './001-first.ts';
import spamOrder from './002-spam-order.ts';
import observations from './003-observations.ts';
import kinds from './004-kinds.ts';
import kept from './005-kept.ts';
import warnings from './006-warnings.ts';
import searchCodes from './007-search-codes.ts';
import floods from './008-floods.ts';
import folders from './009-folders.ts';
import foundRoles from './010-found-roles.ts';
import replaced from './011-replaced.ts';
import replacedKinds from './012-replaced-kinds.ts';
import standingEntries from './013-standing-entries.ts';
import senderHistory from './014-sender-history.ts';

/** Migration n takes the database from `user_version` n - 1 to n. A released one never changes. */
export const MIGRATIONS: readonly string[] = [
  first,
  spamOrder,
  observations,
  kinds,
  kept,
  warnings,
  searchCodes,
  floods,
  folders,
  foundRoles,
  replaced,
  replacedKinds,
  standingEntries,
  senderHistory,
];
