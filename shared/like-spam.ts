export interface SpamExample {
  fingerprint: string;
  fromAddress: string;
  subject: string;
  /** The start of its text. */
  text: string;
}

/** The account's spam that shares much of a message's wording. */
export interface LikeSpam {
  count: number;
  /** The person marked or moved each of them. */
  allMarked: boolean;
  /** The newest of them. */
  examples: SpamExample[];
}
