import { KEYWORDS, KEYWORDS_OF } from '../../../../shared/flags.ts';
import type { Label } from '../../../../shared/mail.ts';
import type { Action } from '../../../../shared/review.ts';
import type { Entry } from '../../../store/activity.ts';
import type { Message } from '../../../store/messages.ts';
import type { Store } from '../../../store/store.ts';
import { observe, sightingOf } from '../../learner/observe.ts';
import { folderFor } from '../../mailbox/folders.ts';
import { recordMoves } from '../../mailbox/record.ts';
import { meaningOfRole } from '../../policy/folders.ts';
import { mayBeLarge } from '../../policy/labels.ts';
import { clock } from '../../time.ts';

/** What stood before a mark. It is stored with the log's entry. */
interface Replaced {
  keywords: number;
  judgement?: Pick<Message, 'score' | 'modelVerdict' | 'modelBasis'>;
}

function destinationOf(store: Store, message: Message & { targetId: number }, label: Label): { id: number } {
  if (label === 'spam') return folderFor(store, message.accountId, 'junk');
  const place = store.folders.get(message.targetId);
  return meaningOfRole(place) === 'spam' || place.role === 'unsure'
    ? folderFor(store, message.accountId, 'inbox')
    : place;
}

function replacedIn({ wantedKeyword, flags, verdict, score, modelVerdict, modelBasis }: Message): Replaced {
  return {
    keywords: wantedKeyword ?? flags & KEYWORDS,
    judgement: verdict === null ? undefined : { score, modelVerdict, modelBasis },
  };
}

/**
 * Records the marks and the new targets together. The server and the model follow. Only the `shown` messages say
 * anything of their senders.
 */
export function markMessages(store: Store, ids: number[], label: Label, shown = ids): Action {
  return store.durably(() => {
    const messages = [...new Set(ids)].map((id) => store.messages.get(id));
    const wasShown = new Set(shown);
    const observations = new Map<number, number>();
    store.verdicts.markGroupsStale(messages.map(({ groupKey }) => groupKey));
    for (const [task, own] of Map.groupBy(messages, ({ task }) => task)) {
      // Many marks at once are a lesson of their own, which can wait or be forgotten by itself.
      const lessonId = mayBeLarge(own.length)
        ? store.lessons.add({ task, cause: 'marked', folderId: null }, clock.now())
        : null;
      const sightings = own.map((message) => ({
        ...sightingOf(message, 'marked'),
        ...{ label, lessonId, fromId: message.targetId },
        sender: wasShown.has(message.id) ? message.fromAddress : '',
      }));
      observe(store, task, sightings).forEach((observationId, at) =>
        observations.set(own[at].id, observationId),
      );
    }
    const moves = messages.map((message) => {
      store.messages.update(message.id, { wantedKeyword: KEYWORDS_OF[label] });
      const replaced = JSON.stringify(replacedIn(message));
      return {
        message,
        to: destinationOf(store, message, label),
        replaced,
        observationId: observations.get(message.id),
      };
    });
    return recordMoves(store, { cause: `marked-${label}`, unasked: false }, moves);
  });
}

/** Takes back a mark's observation and keywords, and gives the message the judgement that it had. */
export function unmark(store: Store, message: Message, { replaced, observationId }: Entry): void {
  const { keywords, judgement } = JSON.parse(replaced ?? '') as Replaced;
  if (observationId !== null) store.observations.remove(observationId);
  // Keywords that another client has changed since are its own affair.
  const isAsMarked =
    message.wantedKeyword !== null || Object.values(KEYWORDS_OF).some((bits) => message.flags & bits);
  store.messages.update(message.id, {
    wantedKeyword: message.targetId !== null && isAsMarked ? keywords : undefined,
    // Unlearning does not retrace the model's steps, so a new score could put the message in another view.
    ...(judgement && { ...judgement, keepsJudgement: 1 }),
  });
}
