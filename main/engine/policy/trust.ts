import type { Authentication, Label, LabelSource, Verdict } from '../../../shared/mail.ts';
import type { SentMail } from '../../../shared/observations.ts';
import type { SenderRule } from '../../../shared/settings.ts';

/** What an address has come to by what was seen. `distrust` is trust that a report of spam has ended. */
export type Earned = 'own' | 'sent' | 'correction' | 'distrust';

/** What the person has chosen for an address or domain, beside what it has earned. */
export interface SenderRecord {
  pattern: string;
  rule: SenderRule['kind'] | null;
  /** The person took its trust away then, so that nothing earlier counts. */
  clearedAt: number;
  /** The person said that it is not theirs. */
  disowned: boolean | number;
  earned: Earned | null;
}

/** A sent message, with what is known today of its folder and of the message that it answers. */
export interface Sending extends SentMail {
  inSent: boolean | number;
  answeredLabel: Label | null;
  answeredSource: LabelSource | null;
}

/** The person's word on one of the sender's messages. */
export interface Word {
  label: Label;
  source: LabelSource;
  at: number;
  authentication: Authentication;
  verdict: Verdict | null;
}

export interface Dealings {
  isAccount: boolean;
  /** Sent mail with this address as its author, and as a recipient. */
  authored: Sending[];
  received: Sending[];
  words: Word[];
  hasGoodExamples: boolean;
}

/** Whether the person wrote it, and not in answer to spam. */
export function showsTrust(sent: Sending): boolean {
  const { inSent, mayBeReceived, author, task, answersSpam, answeredLabel, answeredSource } = sent;
  const wasRescued =
    answeredLabel === 'good' && (answeredSource === 'correction' || answeredSource === 'client');
  const isReplyToSpam = answeredLabel === 'spam' || (Boolean(answersSpam) && !wasRescued);
  return Boolean(inSent) && (!mayBeReceived || author === task) && !isReplyToSpam;
}

export function earnedBy(
  dealings: Dealings,
  choice: Pick<SenderRecord, 'clearedAt' | 'disowned'>,
): Earned | null {
  const { isAccount, authored, received, words, hasGoodExamples } = dealings;
  const writesFromIt = isAccount || authored.some(({ inSent, mayBeReceived }) => inSent && !mayBeReceived);
  if (writesFromIt && !choice.disowned) return 'own';

  const events = [
    ...received.filter(showsTrust).map(({ sentAt }) => ({ at: sentAt, word: null })),
    // A forged message says nothing about the person whose name it took.
    ...words.filter(({ authentication }) => authentication !== 'fail').map((word) => ({ at: word.at, word })),
  ];
  let earned: Earned | null = null;
  let excused = false;
  for (const { word } of events.filter(({ at }) => at > choice.clearedAt).sort((a, b) => a.at - b.at)) {
    if (!word) earned = earned === 'correction' ? earned : 'sent';
    else if (word.label === 'good')
      earned = word.source === 'correction' && earned !== 'sent' ? 'correction' : earned;
    else {
      // Unsigned, and unlike what they have always sent: the first such message may well be a forgery.
      const mayBeForged = word.authentication === 'none' && hasGoodExamples && word.verdict === 'unsure';
      if (mayBeForged && !excused && earned && earned !== 'distrust') excused = true;
      else earned = 'distrust';
    }
  }
  return earned;
}

/** The one rule that a record puts in force: the person's own, or else what was earned. */
export function ruleInForce({ rule, earned }: SenderRecord): Pick<SenderRule, 'kind' | 'origin'> | null {
  if (rule) return { kind: rule, origin: 'manual' };
  if (earned === 'own') return { kind: 'own', origin: 'sent' };
  return earned === 'sent' || earned === 'correction' ? { kind: 'allow', origin: earned } : null;
}

export type Standing =
  'blocked-sender' | 'allowed-sender' | 'vouched-sender' | 'correspondent' | 'own-thread';

/** How a message's sender stands, by the records that cover it, the most specific first. */
export function standingOf(
  records: SenderRecord[],
  authentication: Authentication,
  isOwnThread: boolean,
): Standing | null {
  const { rule, pattern = '' } = records.find((record) => record.rule) ?? {};
  const earned = (kind: Earned) => records.some((record) => record.earned === kind);
  // A wide rule does not cover the person's own address, which is the first that a spammer tries.
  const isWide = !pattern.includes('@');
  if (rule === 'block') return 'blocked-sender';
  if (authentication === 'fail' || rule === 'own' || (earned('own') && isWide)) return null;
  if (rule === 'allow') return 'allowed-sender';
  if (earned('distrust')) return null;
  if (earned('sent')) return 'correspondent';
  if (earned('correction')) return 'vouched-sender';
  return isOwnThread ? 'own-thread' : null;
}
