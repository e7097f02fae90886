/** A sign that a message is not from whom it seems to be. */
export type Warning =
  /** The name of someone known, on an address that has nothing to do with theirs. */
  | { kind: 'borrowed-name'; name: string; usual: string }
  | { kind: 'look-alike-domain'; domain: string; imitates: string }
  /** The person's own address or a known one, which the account's server could not confirm. */
  | { kind: 'failed-authentication'; address: string }
  | { kind: 'disguised-link'; shown: string; target: string };
