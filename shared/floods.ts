export const FLOOD_FOLDER = 'Mailsift Flood';

/** Many sign-up confirmations from strangers at once: an attack that is meant to hide one real message. */
export interface Flood {
  id: number;
  /** Its messages, and how many of them are still in the Inbox. */
  count: number;
  inInbox: number;
}

/** A message from a known sender that came during a flood. */
export interface FloodCompanion {
  id: number;
  fromName: string;
  fromAddress: string;
  subject: string;
  folder: string;
  receivedAt: number;
}
