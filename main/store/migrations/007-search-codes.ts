export default `
-- The index is filled again, now with the endings of order numbers.
INSERT INTO search (search) VALUES ('delete-all');
UPDATE searchProgress SET indexedUpTo = 0;
`;
