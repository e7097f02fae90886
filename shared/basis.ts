interface Traits {
  /** The person settled it, for this message or against its sender, so it needs no second look. */
  settled?: true;
  /** The person knows the sender or the conversation. */
  trusted?: true;
  /** Something besides the message's own score had a say. */
  ruled?: true;
}

/** What can decide a verdict. The order of the settled ones is that of an index in the database. */
const TRAITS = {
  model: {},
  correction: { settled: true, ruled: true },
  'other-client': { settled: true, ruled: true },
  'blocked-sender': { settled: true, ruled: true },
  'allowed-sender': { trusted: true, ruled: true },
  'vouched-sender': { trusted: true, ruled: true },
  correspondent: { trusted: true, ruled: true },
  'own-thread': { trusted: true, ruled: true },
  impostor: { ruled: true },
  unreadable: {},
  'too-little-learnt': {},
  unfamiliar: {},
  'like-correction': { ruled: true },
  'known-sender': { ruled: true },
} satisfies Record<string, Traits>;

export type Basis = keyof typeof TRAITS;

export const hasTrait = (basis: Basis, trait: keyof Traits): boolean => trait in TRAITS[basis];

export const basesWith = (trait: keyof Traits): Basis[] =>
  (Object.keys(TRAITS) as Basis[]).filter((basis) => hasTrait(basis, trait));
