export default `
CREATE TABLE floods (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  accountId INTEGER NOT NULL REFERENCES accounts ON DELETE CASCADE,
  since INTEGER NOT NULL,
  lastAt INTEGER NOT NULL,
  answered INTEGER NOT NULL DEFAULT 0,
  -- The action that set it aside.
  actionId INTEGER
);
CREATE TABLE floodMail (
  messageId INTEGER PRIMARY KEY REFERENCES messages ON DELETE CASCADE,
  floodId INTEGER NOT NULL REFERENCES floods ON DELETE CASCADE
);
CREATE INDEX floodMailByFlood ON floodMail (floodId);

-- The accounts that have unsure mail put in a folder.
CREATE TABLE unsureFolders (task TEXT PRIMARY KEY) WITHOUT ROWID;
`;
