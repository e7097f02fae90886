import { SECTION, sectionOf } from '../../shared/features.ts';
import type { Authentication, Verdict } from '../../shared/mail.ts';
import type { Caution, Judgement, TaskStatus, Thresholds } from '../../shared/model.ts';
import { UNCALIBRATED, type Calibration } from './calibration.ts';
import { spamLike } from './campaigns.ts';
import { correctionsLike } from './corrections.ts';
import { NOTICE_ALLOWANCE, type Example, type Specimen } from './example.ts';
import type { FeatureCounts } from './feature-counts.ts';
import type { Model } from './model.ts';
import { logOdds } from './odds.ts';
import type { Pool } from './pool.ts';
import { score, scoreWithoutSelf, type Member } from './shared-svm.ts';
import { cleanRecord, examplesOf, type Task } from './task.ts';

/** Nothing is called spam with fewer examples than these, counting those of accounts that agree. */
const SPAM_NEEDED = 10;
const GOOD_NEEDED = 20;

const GOOD_IN_FAMILIAR_SCRIPT = 5;
/** A word is known if this share of good mail holds it, and a message familiar if enough of its words are. */
const KNOWN_WORD_SHARE = 0.005;
const FAMILIAR_SHARE = 0.2;

/** An authenticated sender with this many good examples, and no spam, is not called spam. */
const CLEAN_RECORD = 2;

const TRUST: Record<Authentication, number> = { fail: 0, none: 1, pass: 2 };
const NEWCOMER: Member = { relevance: 1, own: null };

/** What a task's mail is judged by. A task with no examples yet leans on the largest pool. */
export interface Standpoint {
  task: Task | undefined;
  pool: Pool | undefined;
  member: Member;
  calibration: Calibration;
}

export interface Question {
  key: string;
  message: Specimen;
  /** Whether it is a receipt, a code or the like. Finding out takes time. */
  isNotice: () => boolean;
  origin: () => Example['origin'];
}

export function standpointOf(model: Model, name: string): Standpoint {
  const task = model.tasks.get(name);
  const pool = task?.pool ?? (model.sharing ? model.pools[0] : undefined);
  const [firstMember] = pool?.svm.members.keys() ?? [];
  return {
    task,
    pool,
    member: pool?.svm.members.get(name) ?? NEWCOMER,
    calibration: (task ?? model.tasks.get(firstMember))?.calibration ?? UNCALIBRATED,
  };
}

function examplesNeeded(pool: Pool | undefined): { spamNeeded: number; goodNeeded: number } {
  return {
    spamNeeded: Math.max(0, SPAM_NEEDED - (pool?.counts.spam ?? 0)),
    goodNeeded: Math.max(0, GOOD_NEEDED - (pool?.counts.good ?? 0)),
  };
}

/** Whether there is good mail in the message's language. Without any, the language itself looks like spam. */
function isFamiliar(
  { good, goodWords, goodByScript }: FeatureCounts,
  { features, script }: Specimen,
): boolean {
  if (script && (goodByScript.get(script) ?? 0) < GOOD_IN_FAMILIAR_SCRIPT) return false;
  const words = sectionOf(features, SECTION.words);
  const often = Math.max(2, KNOWN_WORD_SHARE * good);
  let known = 0;
  for (let at = 0; at < words.length; at++) if (goodWords[words[at]] >= often) known++;
  return known >= Math.floor(FAMILIAR_SHARE * words.length);
}

/** Whether `copy` could be a forgery of `original`: it is less well vouched for, or vouched for as another. */
function mayForge(copy: Specimen, original: Specimen): boolean {
  if (TRUST[copy.authentication] !== TRUST[original.authentication]) {
    return TRUST[copy.authentication] < TRUST[original.authentication];
  }
  return original.authentication === 'pass' && copy.sender !== original.sender;
}

/** The verdict that corrections of near-identical mail call for, given the one that the score does. */
function correctedVerdict(task: Task, message: Specimen, scored: Verdict): Verdict {
  const alike = correctionsLike(task.corrections, message);
  if (alike.length === 0) return scored;
  const isKnownSigner = message.authentication === 'pass' && cleanRecord(task, message.sender) > 0;
  const applies = (correction: Example): boolean => {
    if (correction.sign < 0) return !mayForge(message, correction);
    // Spammers authenticate one throwaway domain after another, so that alone earns no exemption.
    const couldBeGenuine = isKnownSigner || message.authentication !== correction.authentication;
    return !(couldBeGenuine && mayForge(correction, message));
  };
  const correction = alike.find(applies);
  if (correction) return correction.sign > 0 ? 'spam' : 'good';
  if (!alike.some(({ sign }) => sign > 0)) return scored;
  // What was reported may have been a forgery of this message, and has raised its score unfairly.
  if (isKnownSigner) return 'good';
  return scored === 'spam' ? 'unsure' : scored;
}

function scoreOf({ task, pool, member }: Standpoint, key: string, { features }: Specimen): number {
  if (!pool) return 0;
  const example = task?.examples.get(key);
  if (!example) return score(pool.svm, member, features) + pool.odds.shift;
  return scoreWithoutSelf(pool.svm, example, features) + example.offset + pool.odds.shift;
}

/** Whether the model knows too little of the sender, for good or ill, to go by the usual thresholds. */
function isStranger({ task }: Standpoint, { key, message: { sender, authentication } }: Question): boolean {
  if (!sender || authentication === 'fail') return false;
  let known = 0;
  for (const example of task?.senders.get(sender) ?? []) {
    if (example.key !== key && (example.sign > 0 || ++known === CLEAN_RECORD)) return false;
  }
  return true;
}

/** Whether the message is authenticated, and its sender or else their firm has sent only good mail. */
function hasCleanRecord(task: Task, { message: { sender, authentication }, origin }: Question): boolean {
  if (authentication !== 'pass') return false;
  return cleanRecord(task, sender) >= CLEAN_RECORD || cleanRecord(task, origin()) >= CLEAN_RECORD;
}

function isLikeSpam({ task }: Standpoint, { key, message }: Question): boolean {
  return task !== undefined && spamLike(task.latestSpam, key, message).length > 0;
}

function isCredibleNotice({ calibration }: Standpoint, { message, isNotice }: Question): boolean {
  return (message.authentication === 'pass' || !calibration.strangers.expectsAuthentication) && isNotice();
}

function logOddsOf(standpoint: Standpoint, question: Question, score: number): number {
  const { pool, calibration } = standpoint;
  if (!pool) return 0;
  if (!isStranger(standpoint, question) || isLikeSpam(standpoint, question)) return pool.odds.slope * score;
  const { odds, novelty } = calibration.strangers;
  return logOdds(odds, isCredibleNotice(standpoint, question) ? score - NOTICE_ALLOWANCE : score) - novelty;
}

export function probabilityOf(standpoint: Standpoint, question: Question, score: number): number {
  return 1 / (1 + Math.exp(-logOddsOf(standpoint, question, score)));
}

const verdictAt = (score: number, { unsure, spam }: Thresholds): Verdict =>
  score > spam ? 'spam' : score > unsure ? 'unsure' : 'good';

/** What the score says. A stranger gets the benefit of the doubt, unless the account gets spam like theirs. */
function scoredVerdict(standpoint: Standpoint, question: Question, score: number, caution: Caution): Verdict {
  const { task, calibration } = standpoint;
  // The threshold guards against moving good mail. For mail already filed as spam, even odds confirm it.
  if (task?.examples.get(question.key)?.sign === 1 && score > 0) return 'spam';
  const usual = verdictAt(score, calibration.thresholds[caution]);
  if (usual === 'good' || !isStranger(standpoint, question)) return usual;
  const { letter, notice } = calibration.strangers.thresholds[caution];
  const [asLetter, asNotice] = [verdictAt(score, letter), verdictAt(score, notice)];
  const milder = asLetter !== asNotice && isCredibleNotice(standpoint, question) ? asNotice : asLetter;
  return milder !== usual && isLikeSpam(standpoint, question) ? usual : milder;
}

function isCloseCall(standpoint: Standpoint, question: Question, score: number): boolean {
  const isSpared = scoredVerdict(standpoint, question, score, 'careful') !== 'spam';
  return isSpared && isStranger(standpoint, question) && !isLikeSpam(standpoint, question);
}

export function judge(standpoint: Standpoint, question: Question, caution: Caution): Judgement {
  const { task, pool, calibration } = standpoint;
  const { key, message } = question;
  const { unsure, spam } = calibration.thresholds[caution];
  const { spamNeeded, goodNeeded } = examplesNeeded(pool);
  const score = scoreOf(standpoint, key, message);
  const scored = scoredVerdict(standpoint, question, score, caution);

  let verdict: Verdict = scored;
  let override: Judgement['override'] = null;
  if (goodNeeded > 0 || (spamNeeded > 0 && score > Math.min(unsure, calibration.askAbove))) {
    [verdict, override] = ['unsure', 'too-little-learnt'];
  } else if (scored === 'spam' && pool && !isFamiliar(pool.counts, message)) {
    [verdict, override] = ['unsure', 'unfamiliar'];
  } else if (scored === 'spam' && task && hasCleanRecord(task, question)) {
    [verdict, override] = ['unsure', 'known-sender'];
  }

  const corrected = task ? correctedVerdict(task, message, verdict) : verdict;
  if (corrected === verdict) {
    const isClose = verdict === 'spam' && isCloseCall(standpoint, question, score);
    return { score, verdict, override, ...(isClose && { closeCall: true }) };
  }
  if (corrected === 'spam' && spamNeeded + goodNeeded > 0) {
    return { score, verdict: 'unsure', override: 'too-little-learnt' };
  }
  const agreeing = { spam: Math.max(score, spam), unsure: score, good: Math.min(score, unsure) };
  return { score: agreeing[corrected], verdict: corrected, override: 'like-correction' };
}

export function statusOf(model: Model, name: string): TaskStatus {
  const { task, pool, member, calibration } = standpointOf(model, name);
  const examples = task ? examplesOf(task) : [];
  const spamExamples = examples.filter(({ sign }) => sign > 0).length;
  const others = [...model.tasks.keys()].filter((other) => other !== name);
  return {
    task: name,
    spamExamples,
    goodExamples: examples.length - spamExamples,
    ...examplesNeeded(pool),
    thresholds: calibration.thresholds,
    relevance: Object.fromEntries(
      others.map((other) => [other, member.relevance * (pool?.svm.members.get(other)?.relevance ?? 0)]),
    ),
  };
}
