export default `
-- The numbering that it had before, which a folder takes along when it is renamed.
ALTER TABLE folders ADD COLUMN formerValidity INTEGER NOT NULL DEFAULT 0;
`;
