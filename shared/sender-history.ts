/** What an account has had to do with a message's sender. The counts include the message itself. */
export interface SenderHistory {
  /** No mail came from the address before this, and none had been written to it. */
  firstContact: boolean;
  received: number;
  read: number;
  answered: number;
  /** Learnt as spam. */
  junked: number;
  /** How many messages the person has sent to the address. */
  writtenTo: number;
}
