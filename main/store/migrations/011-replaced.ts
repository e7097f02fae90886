export default `
-- What an action replaced, until it is undone.
CREATE TABLE replacedLessons (
  actionId INTEGER NOT NULL REFERENCES actions,
  lessonId INTEGER NOT NULL REFERENCES lessons ON DELETE CASCADE,
  state TEXT NOT NULL,
  PRIMARY KEY (actionId, lessonId)
) STRICT;
INSERT INTO replacedLessons SELECT id, lessonId, stateBefore FROM actions WHERE lessonId IS NOT NULL;
ALTER TABLE actions DROP COLUMN lessonId;
ALTER TABLE actions DROP COLUMN stateBefore;

CREATE TABLE replacedRules (
  actionId INTEGER NOT NULL REFERENCES actions,
  task TEXT NOT NULL,
  pattern TEXT NOT NULL,
  rule TEXT,
  ruledAt INTEGER NOT NULL,
  clearedAt INTEGER NOT NULL,
  disowned INTEGER NOT NULL,
  PRIMARY KEY (actionId, task, pattern)
) STRICT;
`;
