export default `
DROP INDEX messagesByVerdict;
CREATE INDEX messagesByVerdict ON messages (targetId, verdict, backlog);

-- It holds all that the Spam view is counted and grouped by, already in that view's order.
CREATE INDEX messagesInSpamOrder ON messages (
  verdict = 'spam', basis IN ('correction', 'other-client', 'blocked-sender'), score, targetId, verdict, groupKey
) WHERE verdict IN ('spam', 'unsure');
`;
