import type { Lesson, LessonMessage, LessonState } from '../../../../shared/lessons.ts';
import type { Label } from '../../../../shared/mail.ts';
import type { Action } from '../../../../shared/review.ts';
import type { StoredLesson } from '../../../store/lessons.ts';
import type { Store } from '../../../store/store.ts';
import type { Context } from '../../context.ts';
import { answerAboutFolder } from '../../learner/folder-meanings.ts';
import { claimsIn, setLessonState } from '../../learner/observe.ts';
import { actionOn } from '../../mailbox/record.ts';
import { returnMail } from '../../mailbox/returning.ts';
import { clock } from '../../time.ts';

type Heading = Pick<Lesson, 'id' | 'task' | 'cause' | 'state'>;

const isInForce = (state: LessonState) => state === 'learnt' || state === 'confirmed';

/** The labels that a lesson gives or would give, by fingerprint. For a question about a folder, those at stake. */
function labelsIn(store: Store, { id, task, cause, state }: Heading): Map<string, Label> {
  if (cause === 'role') {
    const { keptMeaning: label, id: folderId } = store.folders.get(store.lessons.get(id).folderId ?? 0);
    if (label !== 'spam' && label !== 'good') return new Map();
    return new Map(store.examples.restingOn(folderId, label).map((fingerprint) => [fingerprint, label]));
  }
  if (isInForce(state))
    return new Map(store.lessons.given(id).map(({ fingerprint, label }) => [fingerprint, label]));
  return new Map(claimsIn(store, task, id).map(({ observation, label }) => [observation.fingerprint, label]));
}

/** The lessons that teach anything, or could: questions first, then the newest. */
export function listLessons(store: Store, accountId: number | null): Lesson[] {
  const lessons = store.lessons.all(accountId === null ? null : store.accounts.get(accountId).address);
  return lessons
    .map((lesson) => {
      if (isInForce(lesson.state) && lesson.cause !== 'role') return lesson;
      const labels = [...labelsIn(store, lesson).values()];
      const spam = labels.filter((label) => label === 'spam').length;
      return { ...lesson, spam, good: labels.length - spam };
    })
    .filter(({ spam, good }) => spam + good > 0)
    .sort((a, b) => Number(b.state === 'waiting') - Number(a.state === 'waiting'));
}

export function lessonMessages(
  store: Store,
  { id, offset, limit }: { id: number; offset: number; limit: number },
): LessonMessage[] {
  const lesson = store.lessons.get(id);
  const labels = labelsIn(store, lesson);
  return store.lessons
    .headings(lesson.task, [...labels.keys()])
    .slice(offset, offset + limit)
    .map(({ fingerprint, ...heading }) => ({ ...heading, label: labels.get(fingerprint) as Label }));
}

function changeState(store: Store, lesson: StoredLesson, state: LessonState): void {
  if (lesson.cause !== 'role') return setLessonState(store, lesson.id, state);
  store.lessons.update(lesson.id, { state });
  answerAboutFolder(store, lesson.task, lesson.folderId ?? 0, lesson.label, state);
}

/** Forgets a lesson, or learns one that was waiting or forgotten. It can be undone like any action. */
export async function answerLesson(
  context: Context,
  id: number,
  learn: boolean,
): Promise<Action & { returned: number }> {
  const { store } = context;
  const action = store.durably(() => {
    const lesson = store.lessons.get(id);
    const cause = learn ? 'learnt-lesson' : 'forgot-lesson';
    const actionId = store.activity.begin(cause, false, clock.now());
    const count = labelsIn(store, lesson).size;
    const state = learn ? 'confirmed' : 'forgotten';
    if (lesson.state === state) return actionOn(actionId, cause, 0);
    store.replaced.noteLesson(actionId, id, lesson.state);
    changeState(store, lesson, state);
    store.verdicts.markAllStale();
    return actionOn(actionId, cause, count);
  });
  context.changed();
  return { ...action, returned: (await returnMail(context)).length };
}

/** Null where the action did nothing to a lesson, or has been undone already. */
export function undoLessonAction(store: Store, actionId: number): Action | null {
  const replaced = store.replaced.takeLessons(actionId);
  if (replaced.length === 0) return null;
  const fingerprints = replaced.flatMap(({ lessonId, state }) => {
    changeState(store, store.lessons.get(lessonId), state);
    return [...labelsIn(store, store.lessons.get(lessonId)).keys()];
  });
  store.verdicts.markAllStale();
  return actionOn(actionId, store.activity.causeOf(actionId), new Set(fingerprints).size);
}
