import type { LessonCause, LessonState } from '../../../shared/lessons.ts';
import type { Label } from '../../../shared/mail.ts';
import type { Observation, ObservationKind } from '../../../shared/observations.ts';
import type { Store } from '../../store/store.ts';
import { type Claim, claimsOf } from '../policy/claims.ts';
import { isLargePart, mayBeLarge, overturns } from '../policy/labels.ts';
import { clock, DAY } from '../time.ts';
import { derive, type Relabelling, surroundingsOf } from './meanings.ts';

type Given = 'fingerprint' | 'contentId' | 'kind' | 'authentication' | 'receivedAt';
export type Sighting = Pick<Observation, Given> & Partial<Omit<Observation, Given | 'id' | 'task'>>;

const UNKNOWN = {
  folderId: null,
  fromId: null,
  label: null,
  flagsBefore: 0,
  flags: 0,
  verdict: null,
  sender: '',
};

const teachesNothing = (kind: ObservationKind) => kind === 'placed' || kind === 'unmarked-elsewhere';

/** What a stored message brings to an observation of it. */
export function sightingOf(
  message: Pick<Observation, Exclude<Given, 'kind'> | 'flags' | 'verdict'> & {
    folderId: number;
    fromAddress: string;
  },
  kind: ObservationKind,
): Sighting {
  const { fingerprint, contentId, authentication, receivedAt, folderId, flags, verdict, fromAddress } =
    message;
  const isAboutSender = kind === 'moved' || kind === 'keyword' || kind === 'marked';
  return {
    ...{ fingerprint, kind, authentication, receivedAt, folderId, flags, verdict },
    contentId: teachesNothing(kind) ? null : contentId,
    flagsBefore: flags,
    sender: isAboutSender ? fromAddress : '',
  };
}

/** What was found in one folder is one lesson, and so is a day's worth of any other cause. */
function openLesson(store: Store, task: string, cause: LessonCause, folderId: number | null): number {
  const now = clock.now();
  const midnight = new Date(now).setHours(0, 0, 0, 0);
  const heading = { task, cause, folderId: cause === 'found' ? folderId : null };
  const [from, to] = cause === 'found' ? [0, Number.MAX_SAFE_INTEGER] : [midnight, midnight + DAY];
  return store.lessons.open(heading, from, to) ?? store.lessons.add(heading, now, true);
}

export function setLessonState(store: Store, id: number, state: LessonState): void {
  store.lessons.update(id, { state });
  derive(store, store.lessons.get(id).task, store.observations.inLesson(id), true);
}

/** What a lesson says of its messages, whether or not it is in force. */
export function claimsIn(store: Store, task: string, lessonId: number): Claim[] {
  const around = surroundingsOf(store, task);
  const observations = store.observations.of(task, store.observations.inLesson(lessonId));
  return [...Map.groupBy(observations, ({ fingerprint }) => fingerprint).values()]
    .flatMap((own) => claimsOf(own, around))
    .filter(({ observation }) => observation.lessonId === lessonId);
}

/** Ends the wait of each lesson of which so much has been taken back that the rest cannot be large. */
export function releaseShrunken(store: Store, task: string): void {
  for (const { id } of store.lessons.waiting(task).filter(({ cause }) => cause !== 'role')) {
    const claims = claimsIn(store, task, id);
    const turning = (from: Label) =>
      claims.filter((claim) => claim.label !== from && overturns(from, claim)).length;
    const [toSpam, toGood] = [turning('good'), turning('spam')];
    if (mayBeLarge(toSpam) || mayBeLarge(toGood)) continue;
    store.lessons.update(id, { toSpam, toGood });
    setLessonState(store, id, 'learnt');
  }
}

/** Makes a lesson wait for the person once it has turned a large part of one class. */
function holdIfLarge(store: Store, relabellings: Relabelling[]): void {
  const turned = relabellings.flatMap(({ before, taught }) =>
    taught && overturns(before, taught) ? taught : [],
  );
  for (const [id, claims] of Map.groupBy(turned, ({ observation }) => observation.lessonId ?? 0)) {
    const { task, cause, state, open, ...earlier } = store.lessons.get(id);
    // A day's single marks were each looked at.
    if (state !== 'learnt' || (open && cause === 'marked')) continue;
    const toSpam = earlier.toSpam + claims.filter(({ label }) => label === 'spam').length;
    const toGood = earlier.toGood + claims.filter(({ label }) => label === 'good').length;
    store.lessons.update(id, { toSpam, toGood });
    const isLarge = (count: number, of: 'spam' | 'good') =>
      mayBeLarge(count) && isLargePart(count, count + store.examples.count(task, of));
    if (isLarge(toSpam, 'good') || isLarge(toGood, 'spam')) setLessonState(store, id, 'waiting');
  }
}

/**
 * Records what happened to messages, and derives what it means. Nothing else teaches Mailsift. Gives the
 * observations' ids. Call it in a transaction.
 */
export function observe(store: Store, task: string, sightings: Sighting[]): number[] {
  const lessons = new Map<string, number>();
  const lessonFor = ({ kind, folderId = null }: Sighting) => {
    if (teachesNothing(kind)) return null;
    const key = `${kind} ${folderId}`;
    return lessons.get(key) ?? lessons.set(key, openLesson(store, task, kind, folderId)).get(key) ?? null;
  };
  const at = clock.now();
  const ids = sightings.map((seen) =>
    store.observations.add({ ...UNKNOWN, task, at, ...seen, lessonId: seen.lessonId ?? lessonFor(seen) }),
  );
  holdIfLarge(
    store,
    derive(
      store,
      task,
      sightings.map(({ fingerprint }) => fingerprint),
    ),
  );
  return ids;
}
