export default `
-- The role that it would have if the person had assigned none.
ALTER TABLE folders ADD COLUMN foundRole TEXT;
`;
