export default `
-- Meanings are derived again when derivedBy is not the running policy's version. The computer's name
-- tells its claim on a message from another's.
ALTER TABLE learning ADD COLUMN derivedBy INTEGER NOT NULL DEFAULT 0;
ALTER TABLE learning ADD COLUMN judgedAtRevision INTEGER NOT NULL DEFAULT 0;
ALTER TABLE learning ADD COLUMN computer TEXT NOT NULL DEFAULT '';
UPDATE learning SET judgedAtRevision = revision, computer = lower(hex(randomblob(3)));

-- Null until a keyword has been written.
ALTER TABLE accounts ADD COLUMN keepsKeywords INTEGER;

-- What a folder's mail goes on standing for, after a change of role that the person has not agreed to learn.
ALTER TABLE folders ADD COLUMN keptMeaning TEXT;
-- Its STATUS when the mail that is known to lie there was last looked for.
ALTER TABLE folders ADD COLUMN checkedStatus TEXT NOT NULL DEFAULT '';

-- An undo has given it back the model's earlier judgement.
ALTER TABLE messages ADD COLUMN keepsJudgement INTEGER NOT NULL DEFAULT 0;
-- It was junked after a lesson that has been taken back, and returns if it is spam no longer.
ALTER TABLE messages ADD COLUMN mayReturn INTEGER NOT NULL DEFAULT 0;
CREATE INDEX messagesMayReturn ON messages (id) WHERE mayReturn;

ALTER TABLE contents ADD COLUMN messageId TEXT NOT NULL DEFAULT '';
UPDATE contents SET messageId = coalesce(
  (SELECT trim(value ->> 1) FROM json_each(digest, '$.headers') WHERE value ->> 0 = 'message-id'), '');
CREATE INDEX contentsByMessageId ON contents (messageId) WHERE messageId != '';

CREATE TABLE lessons (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  task TEXT NOT NULL,
  cause TEXT NOT NULL,
  folderId INTEGER REFERENCES folders ON DELETE SET NULL,
  at INTEGER NOT NULL,
  state TEXT NOT NULL DEFAULT 'learnt',
  -- More of the same cause may join it.
  open INTEGER NOT NULL DEFAULT 0,
  -- For a question about a folder, what that stood for.
  label TEXT,
  -- How many known labels it has turned to spam, and to good.
  toSpam INTEGER NOT NULL DEFAULT 0,
  toGood INTEGER NOT NULL DEFAULT 0
) STRICT;
CREATE INDEX lessonsOpen ON lessons (task, cause, at) WHERE open;

-- See shared/observations.ts. Only contentId ever changes, when the text is forgotten.
CREATE TABLE observations (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  task TEXT NOT NULL,
  fingerprint TEXT NOT NULL,
  contentId INTEGER REFERENCES contents,
  kind TEXT NOT NULL,
  lessonId INTEGER,
  at INTEGER NOT NULL,
  folderId INTEGER,
  fromId INTEGER,
  label TEXT,
  flagsBefore INTEGER NOT NULL DEFAULT 0,
  flags INTEGER NOT NULL DEFAULT 0,
  verdict TEXT,
  sender TEXT NOT NULL DEFAULT '',
  authentication TEXT NOT NULL,
  receivedAt INTEGER NOT NULL
) STRICT;
CREATE INDEX observationsByMessage ON observations (fingerprint, task);
CREATE INDEX observationsByLesson ON observations (lessonId);
CREATE INDEX observationsByContent ON observations (contentId);
CREATE INDEX observationsBySender ON observations (sender, task) WHERE sender != '';

-- From here on examples are derived. The ruling is the person's word on the message, which settles its verdict.
ALTER TABLE examples ADD COLUMN observationId INTEGER;
ALTER TABLE examples ADD COLUMN ruling TEXT;
ALTER TABLE examples ADD COLUMN ruledBy TEXT;
ALTER TABLE examples ADD COLUMN changedAt INTEGER NOT NULL DEFAULT 0;
UPDATE examples SET changedAt = receivedAt WHERE source = 'correction';

-- An action may take a lesson back, and then has no entries. An entry that marked a message names its observation.
ALTER TABLE actions ADD COLUMN lessonId INTEGER REFERENCES lessons ON DELETE SET NULL;
ALTER TABLE actions ADD COLUMN stateBefore TEXT;
ALTER TABLE entries ADD COLUMN observationId INTEGER;

-- Where good examples lie outside the Inbox. With no folder one is yet to be looked for, or was lost at lostAt.
CREATE TABLE whereabouts (
  id INTEGER PRIMARY KEY,
  accountId INTEGER NOT NULL REFERENCES accounts ON DELETE CASCADE,
  fingerprint TEXT NOT NULL,
  size INTEGER NOT NULL,
  receivedAt INTEGER NOT NULL,
  folderId INTEGER,
  uid INTEGER,
  lostAt INTEGER,
  UNIQUE (accountId, fingerprint)
) STRICT;
CREATE INDEX whereaboutsByFolder ON whereabouts (folderId);

-- Choices about folders that came in an export, until the account's folders are known.
CREATE TABLE carriedFolders (
  task TEXT NOT NULL,
  path TEXT NOT NULL,
  assignedRole TEXT,
  category TEXT,
  PRIMARY KEY (task, path)
) STRICT, WITHOUT ROWID;

-- Each label becomes the observation that it must have come from. The order of ids is that of events.
CREATE TEMP TABLE former AS
  SELECT e.task, e.fingerprint, e.contentId, e.label, e.source, e.authentication, e.receivedAt, NULL AS entryId,
    iif(e.source = 'correction', e.receivedAt, 0) AS at, NULL AS verdict, NULL AS fromId
  FROM examples e WHERE label IS NOT NULL;
CREATE TEMP TABLE marks AS
  SELECT a.address AS task, c.fingerprint, m.contentId, m.authentication, m.receivedAt, n.id AS entryId, x.at,
    n.verdictBefore AS verdict, n.fromId, n.replaced
  FROM entries n JOIN actions x ON x.id = n.actionId JOIN messages m ON m.id = n.messageId
  JOIN contents c ON c.id = m.contentId JOIN accounts a ON a.id = m.accountId
  WHERE n.replaced IS NOT NULL AND n.state != 'undone';
CREATE INDEX temp.marksByMessage ON marks (fingerprint, task);
-- A mark that can still be undone comes with what it replaced, and before another client's rescue.
UPDATE former SET at = 1 + (SELECT max(at) FROM marks k WHERE (k.task, k.fingerprint) = (former.task, former.fingerprint))
  WHERE source = 'client' AND (task, fingerprint) IN (SELECT task, fingerprint FROM marks);
DELETE FROM former WHERE source = 'correction' AND (task, fingerprint, label) IN
  (SELECT task, fingerprint, replaced ->> 'label' FROM marks WHERE entryId IN (SELECT max(entryId) FROM marks GROUP BY fingerprint, task));
INSERT INTO former SELECT task, fingerprint, contentId, replaced ->> '$.example.label', replaced ->> '$.example.source',
    authentication, receivedAt, NULL, 0, NULL, NULL
  FROM marks WHERE replaced ->> '$.example.label' IS NOT NULL
    AND entryId IN (SELECT min(entryId) FROM marks GROUP BY fingerprint, task);
INSERT INTO former SELECT task, fingerprint, contentId, replaced ->> 'label', 'correction', authentication, receivedAt,
  entryId, at, verdict, fromId FROM marks;

CREATE TEMP TABLE seen AS
  SELECT f.*, CASE source WHEN 'folder' THEN 'found' WHEN 'client' THEN 'moved' WHEN 'correction' THEN 'marked'
      WHEN 'import' THEN 'imported' ELSE 'kept' END AS kind,
    iif(source IN ('folder', 'kept'), coalesce(
      -- Spam in a folder that was once followed was learnt because that had been chosen as Junk.
      (SELECT o.id FROM messages m JOIN folders o ON o.id = m.folderId
        WHERE f.label = 'spam' AND m.contentId = f.contentId AND m.accountId = a.id AND o.role IS NULL AND o.storedBelow > 0),
      (SELECT id FROM folders WHERE accountId = a.id AND role = iif(f.label = 'spam', 'junk', 'inbox'))), NULL) AS folderId,
    iif(source = 'correction', date(f.at / 1000, 'unixepoch', 'localtime'), '') AS day
  FROM former f LEFT JOIN accounts a ON a.address = f.task;
CREATE TEMP TABLE formerLessons AS
  SELECT row_number() OVER (ORDER BY max(at), kind, task) AS id, task, kind, iif(kind = 'found', folderId, NULL) AS place, day,
    max(max(at), max(receivedAt)) AS at
  FROM seen GROUP BY task, kind, place, day;
INSERT INTO lessons (id, task, cause, folderId, at) SELECT id, task, kind, place, at FROM formerLessons;
CREATE TEMP TABLE numbered AS SELECT row_number() OVER (ORDER BY at, entryId) AS id, * FROM seen;
INSERT INTO observations (id, task, fingerprint, contentId, kind, lessonId, at, folderId, fromId, label, verdict, sender, authentication, receivedAt)
  SELECT s.id, s.task, s.fingerprint, s.contentId, s.kind, l.id, s.at, s.folderId, s.fromId, s.label, s.verdict,
    iif(s.kind = 'marked', coalesce((SELECT fromAddress FROM contents WHERE id = s.contentId), ''), ''), s.authentication, s.receivedAt
  FROM numbered s JOIN formerLessons l ON (l.task, l.kind, l.day) = (s.task, s.kind, s.day)
    AND l.place IS iif(s.kind = 'found', s.folderId, NULL);
UPDATE entries SET observationId = s.id FROM numbered s WHERE s.entryId = entries.id;
UPDATE entries SET replaced = json_object('keywords', replaced ->> 'keyword') WHERE replaced IS NOT NULL;
INSERT INTO observations (task, fingerprint, kind, at, folderId, fromId, authentication, receivedAt)
  SELECT a.address, c.fingerprint, 'placed', x.at, n.toId, n.fromId, m.authentication, m.receivedAt
  FROM entries n JOIN actions x ON x.id = n.actionId JOIN messages m ON m.id = n.messageId
  JOIN contents c ON c.id = m.contentId JOIN accounts a ON a.id = m.accountId
  WHERE n.state = 'done' AND n.fromId != n.toId ORDER BY n.id;

-- One row for each recipient. See SentMail in shared/observations.ts.
CREATE TABLE sentMail (
  task TEXT NOT NULL,
  folderId INTEGER,
  messageId TEXT NOT NULL,
  author TEXT NOT NULL,
  recipient TEXT NOT NULL,
  sentAt INTEGER NOT NULL,
  mayBeReceived INTEGER NOT NULL DEFAULT 0,
  answers TEXT,
  answersSpam INTEGER NOT NULL DEFAULT 0,
  UNIQUE (recipient, task, sentAt, messageId, folderId)
) STRICT;
CREATE INDEX sentMailByAuthor ON sentMail (author, task, folderId, mayBeReceived);
CREATE INDEX sentMailById ON sentMail (messageId);
CREATE INDEX sentMailByAnswer ON sentMail (answers) WHERE answers IS NOT NULL;
INSERT INTO sentMail (task, folderId, messageId, author, recipient, sentAt)
  SELECT task, (SELECT f.id FROM folders f JOIN accounts a ON a.id = accountId WHERE address = task AND role = 'sent'), messageId, '', recipient, sentAt
  FROM (SELECT task, '' AS messageId, pattern AS recipient, since AS sentAt FROM senders WHERE kind = 'allow' AND origin = 'sent'
    UNION ALL SELECT task, messageId, '', 0 FROM sentMessageIds);
DROP TABLE sentMessageIds;
-- Own addresses were guesses without their causes. Sent is read again for them.
UPDATE folders SET sampledBelow = 0 WHERE role = 'sent';

-- The person's choices about an address or domain, beside what it has earned, which is derived.
ALTER TABLE senders RENAME TO formerSenders;
CREATE TABLE senders (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  task TEXT NOT NULL,
  pattern TEXT NOT NULL,
  rule TEXT,
  ruledAt INTEGER NOT NULL DEFAULT 0,
  clearedAt INTEGER NOT NULL DEFAULT 0,
  disowned INTEGER NOT NULL DEFAULT 0,
  earned TEXT,
  UNIQUE (pattern, task)
) STRICT;
INSERT INTO senders (id, task, pattern, rule, ruledAt, clearedAt)
  SELECT id, task, pattern, iif(origin = 'manual' AND kind IN ('allow', 'block'), kind, NULL),
    iif(origin = 'manual' AND kind IN ('allow', 'block'), since, 0), iif(kind = 'removed', since, 0)
  FROM formerSenders WHERE kind != 'own';

DROP TABLE formerSenders;
DROP TABLE former;
DROP TABLE marks;
DROP TABLE seen;
DROP TABLE formerLessons;
DROP TABLE numbered;
`;
