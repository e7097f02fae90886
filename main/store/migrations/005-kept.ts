export default `
-- It has stayed for days where it was delivered: in Junk, or in the Inbox once read.
ALTER TABLE messages ADD COLUMN kept INTEGER NOT NULL DEFAULT 0;
`;
