export default `
CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT, WITHOUT ROWID;

-- The saved model is a cache. It belongs to one generation, and catches up by revision.
CREATE TABLE learning (generation TEXT NOT NULL, revision INTEGER NOT NULL) STRICT;
INSERT INTO learning VALUES (lower(hex(randomblob(8))), 0);

CREATE TABLE accounts (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  address TEXT NOT NULL UNIQUE,
  server TEXT NOT NULL,
  login TEXT NOT NULL,
  moving INTEGER NOT NULL,
  autoRescue INTEGER NOT NULL DEFAULT 0,
  summarySeen INTEGER NOT NULL DEFAULT 0,
  firstSyncDone INTEGER NOT NULL DEFAULT 0,
  leavesOriginals INTEGER NOT NULL DEFAULT 0,
  lastSyncAt INTEGER NOT NULL DEFAULT 0,
  spamReviewedAt INTEGER NOT NULL DEFAULT 0,
  surgeAnsweredAt INTEGER NOT NULL DEFAULT 0,
  downloadDay INTEGER NOT NULL DEFAULT 0,
  downloadedBytes INTEGER NOT NULL DEFAULT 0
) STRICT;

CREATE TABLE folders (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  accountId INTEGER NOT NULL REFERENCES accounts ON DELETE CASCADE,
  path TEXT NOT NULL,
  onServer INTEGER NOT NULL DEFAULT 1,
  role TEXT,
  assignedRole TEXT,
  ambiguous INTEGER NOT NULL DEFAULT 0,
  ordinary INTEGER NOT NULL DEFAULT 0,
  category TEXT,
  -- What the UIDs of this folder's messages are valid under; 0 before the first look.
  uidValidity INTEGER NOT NULL DEFAULT 0,
  -- Every UID below this is stored.
  storedBelow INTEGER NOT NULL DEFAULT 0,
  -- UIDs below this were there at the first look.
  backlogBelow INTEGER NOT NULL DEFAULT 0,
  modseq TEXT,
  -- The last STATUS, and how far the folder has been searched for moved mail and sampled.
  statusValidity INTEGER NOT NULL DEFAULT 0,
  statusUidNext INTEGER NOT NULL DEFAULT 0,
  statusCount INTEGER NOT NULL DEFAULT 0,
  searchedBelow INTEGER NOT NULL DEFAULT 0,
  sampledBelow INTEGER NOT NULL DEFAULT 0,
  UNIQUE (accountId, path)
) STRICT;

-- What a message says, once for all copies of the same bytes.
CREATE TABLE contents (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  fingerprint TEXT NOT NULL UNIQUE,
  unreadable INTEGER NOT NULL,
  fromAddress TEXT NOT NULL,
  refs TEXT NOT NULL,
  claims TEXT NOT NULL,
  fromName TEXT NOT NULL,
  subject TEXT NOT NULL,
  snippet TEXT NOT NULL,
  unsubscribeUrl TEXT,
  digest TEXT NOT NULL
) STRICT;
CREATE INDEX contentsBySender ON contents (fromAddress);

-- Without positions the index is small, which pays for answering the first letters of a word at once.
CREATE VIRTUAL TABLE search USING fts5 (
  words, content = '', contentless_delete = 1, tokenize = 'ascii', detail = none, prefix = '1 2'
);
CREATE TABLE searchProgress (indexedUpTo INTEGER NOT NULL) STRICT;
INSERT INTO searchProgress VALUES (0);

-- One row for each copy on a server. A move is pending while targetId differs from folderId.
-- With no uid the message has left its place and is being looked for; with no target it is gone.
CREATE TABLE messages (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  accountId INTEGER NOT NULL,
  contentId INTEGER NOT NULL REFERENCES contents,
  folderId INTEGER NOT NULL REFERENCES folders ON DELETE CASCADE,
  uid INTEGER,
  targetId INTEGER,
  size INTEGER NOT NULL,
  flags INTEGER NOT NULL,
  -- Junk keyword bits that have yet to be written to the server.
  wantedKeyword INTEGER,
  receivedAt INTEGER NOT NULL,
  firstSeenAt INTEGER NOT NULL,
  -- When it came to its folder, or was found gone.
  placedAt INTEGER NOT NULL,
  -- When it was first seen read, until that has taught its lesson.
  readAt INTEGER,
  backlog INTEGER NOT NULL,
  pinned INTEGER NOT NULL,
  heldBack INTEGER NOT NULL DEFAULT 0,
  authentication TEXT NOT NULL,
  groupKey INTEGER NOT NULL,
  stale INTEGER NOT NULL DEFAULT 1,
  score REAL NOT NULL DEFAULT 0,
  modelVerdict TEXT NOT NULL DEFAULT 'unsure',
  modelBasis TEXT NOT NULL DEFAULT 'too-little-learnt',
  -- Null until judged.
  verdict TEXT,
  basis TEXT NOT NULL DEFAULT 'too-little-learnt',
  firstVerdict TEXT,
  -- The score at which the model first let it stay.
  sparedAtScore REAL,
  category TEXT,
  UNIQUE (folderId, uid)
) STRICT;
CREATE INDEX messagesByContent ON messages (contentId);
CREATE INDEX messagesByGroup ON messages (groupKey);
CREATE INDEX messagesByDate ON messages (receivedAt, id, targetId);
-- It holds all that the Spam view is counted, ordered and grouped by.
CREATE INDEX messagesByVerdict ON messages (targetId, verdict, backlog, basis, score, groupKey);
CREATE INDEX messagesStale ON messages (receivedAt) WHERE stale;
CREATE INDEX messagesMoving ON messages (accountId) WHERE targetId != folderId OR wantedKeyword IS NOT NULL;
CREATE INDEX messagesMissing ON messages (accountId) WHERE uid IS NULL AND targetId IS NOT NULL;
CREATE INDEX messagesRead ON messages (accountId, readAt) WHERE readAt IS NOT NULL;
CREATE INDEX messagesNew ON messages (accountId, firstSeenAt) WHERE NOT backlog;
CREATE INDEX messagesByCategory ON messages (targetId, category) WHERE category IS NOT NULL;

-- A move that has been started and whose outcome is not yet recorded.
CREATE TABLE journal (
  messageId INTEGER PRIMARY KEY REFERENCES messages ON DELETE CASCADE,
  targetId INTEGER NOT NULL REFERENCES folders ON DELETE CASCADE,
  uidValidity INTEGER NOT NULL,
  uidNext INTEGER NOT NULL,
  receivedAt INTEGER NOT NULL,
  acknowledged INTEGER NOT NULL DEFAULT 0
) STRICT;

-- Originals of moved mail that stay on the server, flagged deleted.
CREATE TABLE leftovers (
  folderId INTEGER NOT NULL REFERENCES folders ON DELETE CASCADE,
  uid INTEGER NOT NULL,
  PRIMARY KEY (folderId, uid)
) STRICT, WITHOUT ROWID;

-- Examples outlive their messages. No label: unlearnt. No content: dropped as the least informative.
CREATE TABLE examples (
  task TEXT NOT NULL,
  fingerprint TEXT NOT NULL,
  contentId INTEGER REFERENCES contents,
  label TEXT,
  source TEXT NOT NULL,
  authentication TEXT NOT NULL,
  receivedAt INTEGER NOT NULL,
  revision INTEGER NOT NULL UNIQUE,
  PRIMARY KEY (task, fingerprint)
) STRICT, WITHOUT ROWID;
CREATE INDEX examplesByContent ON examples (contentId);

CREATE TABLE categoryExamples (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  folderId INTEGER NOT NULL REFERENCES folders ON DELETE CASCADE,
  contentId INTEGER NOT NULL REFERENCES contents,
  authentication TEXT NOT NULL,
  UNIQUE (contentId, folderId)
) STRICT;

-- An empty task stands for all accounts.
CREATE TABLE senders (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  task TEXT NOT NULL,
  pattern TEXT NOT NULL,
  kind TEXT NOT NULL,
  origin TEXT NOT NULL,
  since INTEGER NOT NULL,
  UNIQUE (pattern, task)
) STRICT;

CREATE TABLE sentMessageIds (
  task TEXT NOT NULL,
  messageId TEXT NOT NULL,
  PRIMARY KEY (messageId, task)
) STRICT, WITHOUT ROWID;

-- The authserv-ids under which a task's own server reports authentication.
CREATE TABLE ownServers (task TEXT NOT NULL, server TEXT NOT NULL, PRIMARY KEY (task, server)) STRICT, WITHOUT ROWID;

CREATE TABLE actions (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  cause TEXT NOT NULL,
  unasked INTEGER NOT NULL,
  at INTEGER NOT NULL
) STRICT;

CREATE TABLE entries (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  actionId INTEGER NOT NULL REFERENCES actions,
  messageId INTEGER NOT NULL REFERENCES messages ON DELETE CASCADE,
  fromId INTEGER NOT NULL,
  toId INTEGER NOT NULL,
  state TEXT NOT NULL,
  verdictBefore TEXT,
  -- For a correction, what it replaced, as JSON.
  replaced TEXT
) STRICT;
CREATE INDEX entriesByMessage ON entries (messageId);
CREATE INDEX entriesByAction ON entries (actionId);
`;
