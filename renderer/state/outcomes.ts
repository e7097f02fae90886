import type { Action, ActionCause, Undone } from '../../shared/review.ts';
import { t } from '../../shared/text/index.ts';
import { subjectOf } from '../format.ts';

const LONGEST_SUBJECT = 60;
const WORDED = [
  'marked-spam',
  'marked-good',
  'filed',
  'changed-kind',
  'changed-rule',
  'forgot-lesson',
  'learnt-lesson',
] as const;

/** An undo of these takes back a lesson or a choice, even where it can move nothing. */
const MORE_THAN_MOVES: ActionCause[] = [
  'marked-spam',
  'marked-good',
  'changed-kind',
  'keep',
  'later',
  'stop',
];

/** An action's one message by its subject, or else how many there are. */
function objectOf({ subject, count }: Action): string {
  if (subject === null) return t('done.messages', { count });
  const characters = [...subjectOf({ subject })];
  const cut = characters.length > LONGEST_SUBJECT ? '…' : '';
  return t('done.subject', { subject: characters.slice(0, LONGEST_SUBJECT).join('') + cut });
}

const joined = (parts: (string | false | null)[]) => parts.filter(Boolean).join(' · ');

export function describeAction(action: Action & { returned?: number }): string {
  const { cause, count, folder, waiting, returned = 0 } = action;
  const verb = WORDED.find((worded) => worded === cause) ?? (waiting ? 'moving' : 'moved');
  return joined([
    t(`done.${verb}`, { count, what: objectOf(action) }),
    folder && t(waiting ? 'done.goingTo' : 'done.nowIn', { folder }),
    returned > 0 && t('done.returned', { count: returned }),
  ]);
}

export function describeUndo(undone: Undone): string {
  const { cause, count, folder, returned, stayed, waiting } = undone;
  if (stayed > 0 && stayed === count && !MORE_THAN_MOVES.includes(cause))
    return t('done.notBack', { count, what: objectOf(undone) });
  return joined([
    t('done.undone', { what: objectOf(undone) }),
    folder && t(waiting ? 'done.boundFor' : 'done.nowIn', { folder }),
    stayed > 0 && t('done.stayed', { count: stayed }),
    returned > 0 && t('done.returned', { count: returned }),
    waiting && t('done.waiting'),
  ]);
}
