export default `
-- It holds all that a sender's history needs of their mail, whose rows are large.
DROP INDEX contentsBySender;
CREATE INDEX contentsBySender ON contents (fromAddress, id, fingerprint);
`;
