import { hasTrait } from './basis.ts';
import type { MessageDetail } from './review.ts';
import type { SenderHistory } from './sender-history.ts';
import { t } from './text/index.ts';
import type { Warning } from './warnings.ts';

/** A sentence that helps to decide about a message. */
export interface Ground {
  about: 'sender' | 'like-spam' | 'sending' | 'other-accounts';
  text: string;
}

const MOST_GROUNDS = 3;

export function warningText(warning: Warning): string {
  switch (warning.kind) {
    case 'borrowed-name':
      return t('warning.borrowed-name', warning);
    case 'look-alike-domain':
      return t('warning.look-alike-domain', warning);
    case 'failed-authentication':
      return t('warning.failed-authentication', warning);
    case 'disguised-link':
      return t('warning.disguised-link', warning);
  }
}

/** Whether the sentences about a sender say how much mail has come from them. */
export function groundsCountMail({ firstContact, writtenTo, junked, received }: SenderHistory): boolean {
  return firstContact ? received < 2 : received >= 2 && (junked > 0 || writtenTo === 0);
}

function aboutSender(history: SenderHistory): string[] {
  const { firstContact, writtenTo, junked, received, read } = history;
  if (firstContact) return [t('ground.firstContact')];
  const written = writtenTo > 0 ? [t('ground.writtenTo', { count: writtenTo })] : [];
  if (!groundsCountMail(history)) return written;
  if (junked > 0) return [...written, t('ground.junked', { count: junked, received })];
  return [read > 0 ? t('ground.read', { read, received }) : t('ground.unread', { received })];
}

export function groundsOf({ row, history, likeSpam, explanation }: MessageDetail): Ground[] {
  // What the real sender has done says nothing for a message that only bears their address.
  const isFromSender = row.fromAddress !== '' && row.authentication !== 'fail';
  const grounds = (isFromSender ? aboutSender(history) : []).map((text): Ground => ({
    about: 'sender',
    text,
  }));
  const { count, allMarked } = likeSpam;
  if (count > 0) {
    const text = allMarked ? t('ground.likeMarked', { count }) : t('ground.likeSpam', { count });
    grounds.push({ about: 'like-spam', text });
  }
  const isSpam = row.verdict === 'spam';
  const agrees = row.verdict !== 'unsure' && isSpam === row.score > 0;
  if (explanation.restsOnSending && agrees && grounds.length < MOST_GROUNDS - 1) {
    grounds.push({ about: 'sending', text: isSpam ? t('ground.sentLikeSpam') : t('ground.sentLikeGood') });
  }
  if (explanation.swayedByOthers && !hasTrait(row.basis, 'ruled'))
    grounds.push({ about: 'other-accounts', text: t('ground.fromOthers') });
  return grounds;
}
