export default `
-- The finding is what the message shows, and is empty until it has been read. The kind follows the person's corrections.
ALTER TABLE messages ADD COLUMN finding TEXT NOT NULL DEFAULT '';
ALTER TABLE messages ADD COLUMN kind TEXT NOT NULL DEFAULT 'personal';
-- A copy of its content's fromAddress, so that one index can count each sender's bulk mail.
ALTER TABLE messages ADD COLUMN sender TEXT NOT NULL DEFAULT '';
CREATE INDEX messagesWithoutKind ON messages (id) WHERE finding = '';
CREATE INDEX messagesOfBulk ON messages (accountId, sender, receivedAt, targetId, flags, kind, authentication)
  WHERE kind = 'bulk' AND authentication != 'fail' AND sender != '';
DROP INDEX messagesByDate;
CREATE INDEX messagesByDate ON messages (receivedAt, id, targetId, kind);

CREATE TABLE kindCorrections (
  task TEXT NOT NULL,
  sender TEXT NOT NULL,
  about TEXT NOT NULL,
  kind TEXT NOT NULL,
  PRIMARY KEY (task, sender, about)
) STRICT, WITHOUT ROWID;

CREATE TABLE filings (
  task TEXT NOT NULL,
  pile TEXT NOT NULL,
  path TEXT NOT NULL,
  active INTEGER NOT NULL,
  PRIMARY KEY (task, pile)
) STRICT, WITHOUT ROWID;

-- A sender's newest row stands. One that came in an export has no action.
CREATE TABLE subscriptions (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  task TEXT NOT NULL,
  sender TEXT NOT NULL,
  choice TEXT NOT NULL,
  at INTEGER NOT NULL,
  actionId INTEGER
) STRICT;
CREATE INDEX subscriptionsBySender ON subscriptions (task, sender);

-- Apart from the choices, since no undo takes a request back.
CREATE TABLE leavings (
  task TEXT NOT NULL,
  sender TEXT NOT NULL,
  state TEXT NOT NULL,
  address TEXT NOT NULL,
  at INTEGER NOT NULL,
  PRIMARY KEY (task, sender)
) STRICT, WITHOUT ROWID;
`;
