export default `
-- Whether any of an action's entries still stands is asked for each of its messages.
DROP INDEX entriesByAction;
CREATE INDEX entriesByAction ON entries (actionId, state);
`;
