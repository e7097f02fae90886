import type { Authentication, Label, Verdict } from './mail.ts';

/**
 * What happened to a message, and who did it.
 *
 * | Kind | Who | What |
 * | --- | --- | --- |
 * | `found` | Unknown | It lay in a folder when Mailsift first read that |
 * | `kept` | The person | It was answered, or read and left, or left unread in Junk |
 * | `moved`, `keyword` | Unknown | Another program moved it, or wrote a junk keyword |
 * | `placed` | This Mailsift | It moved the message |
 * | `marked`, `imported` | The person here | They gave it a label |
 * | `marked-elsewhere`, `unmarked-elsewhere` | The person in another Mailsift | A mark was made, or undone |
 */
export type ObservationKind =
  | 'found'
  | 'kept'
  | 'moved'
  | 'keyword'
  | 'placed'
  | 'marked'
  | 'imported'
  | 'marked-elsewhere'
  | 'unmarked-elsewhere';

/** A fact, which stays as it was recorded. Labels and trust are derived from these. */
export interface Observation {
  id: number;
  task: string;
  fingerprint: string;
  /** Null once the text is forgotten. */
  contentId: number | null;
  kind: ObservationKind;
  lessonId: number | null;
  at: number;
  /** Where it lay or went, and where it came from. Null for what was seen on another computer. */
  folderId: number | null;
  fromId: number | null;
  /** What a mark, keyword or import says. Without a folder, also what the folder stood for. */
  label: Label | null;
  /** Its flags before and after, and Mailsift's verdict at the time. */
  flagsBefore: number;
  flags: number;
  verdict: Verdict | null;
  /** Empty where it says nothing of the sender: one who was not shown, or mail that only lay somewhere. */
  sender: string;
  authentication: Authentication;
  receivedAt: number;
  /** Not part of the record: the message now shows signs of an impostor. */
  warned?: boolean | number;
}

/** One recipient of a message in a Sent folder. */
export interface SentMail {
  task: string;
  folderId: number | null;
  messageId: string;
  author: string;
  recipient: string;
  sentAt: number;
  /** It is addressed to the account itself, or was redirected, so its author may be someone else. */
  mayBeReceived: boolean | number;
  /** The fingerprint of the message that it answers, and whether that lay in Junk or was called spam then. */
  answers: string | null;
  answersSpam: boolean | number;
}
