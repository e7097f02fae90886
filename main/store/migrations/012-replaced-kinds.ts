export default `
-- The corrections of kind that an action replaced, until it is undone. No kind means that there was none.
CREATE TABLE replacedKinds (
  actionId INTEGER NOT NULL REFERENCES actions ON DELETE CASCADE,
  task TEXT NOT NULL,
  sender TEXT NOT NULL,
  about TEXT NOT NULL,
  kind TEXT,
  PRIMARY KEY (actionId, task, sender, about)
) STRICT;
`;
