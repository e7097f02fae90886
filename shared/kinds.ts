/** `list` is discussion, `bulk` newsletters and promotions, `transaction` receipts, parcels, codes and alerts. */
export const KINDS = ['personal', 'list', 'bulk', 'transaction'] as const;
export type Kind = (typeof KINDS)[number];

export type FiledKind = Exclude<Kind, 'personal'>;
export const FILED_KINDS = KINDS.filter((kind) => kind !== 'personal');

/** What a message itself shows. An `alert` is a transaction that may not wait, such as a code. */
export const FINDINGS = [...KINDS, 'alert'] as const;
export type Finding = (typeof FINDINGS)[number];

export const kindOfFinding = (finding: Finding): Kind => (finding === 'alert' ? 'transaction' : finding);

/** A category with fewer examples than this is suggested for nothing. */
export const FEWEST_CATEGORY_EXAMPLES = 3;
