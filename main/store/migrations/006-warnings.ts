export default `
-- Both repeat what the digest holds, where they can be read without it.
ALTER TABLE contents ADD COLUMN list TEXT NOT NULL DEFAULT '';
ALTER TABLE contents ADD COLUMN disguisedLinks TEXT NOT NULL DEFAULT '[]';
UPDATE contents SET list = coalesce((SELECT value ->> 1 FROM json_each(digest, '$.headers')
  WHERE value ->> 0 IN ('list-post', 'list-id', 'mailing-list')), '') WHERE instr(digest, 'list');
CREATE INDEX contentsOnLists ON contents (id, list) WHERE list != '';

-- Derived when a message is judged. See shared/warnings.ts.
CREATE TABLE warnings (
  contentId INTEGER NOT NULL REFERENCES contents ON DELETE CASCADE,
  accountId INTEGER NOT NULL REFERENCES accounts ON DELETE CASCADE,
  signs TEXT NOT NULL,
  PRIMARY KEY (contentId, accountId)
) STRICT, WITHOUT ROWID;

-- See Judgement in shared/model.ts.
ALTER TABLE messages ADD COLUMN closeCall INTEGER NOT NULL DEFAULT 0;
CREATE INDEX messagesCloseCalls ON messages (targetId) WHERE closeCall;

UPDATE messages SET stale = 1 WHERE targetId IS NOT NULL;
`;
