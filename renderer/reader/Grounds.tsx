import { groundsOf } from '../../shared/grounds.ts';
import type { LikeSpam } from '../../shared/like-spam.ts';
import type { MessageDetail } from '../../shared/review.ts';
import { t } from '../../shared/text/index.ts';
import { subjectOf, unmasked } from '../format.ts';

function SpamExamples({ count, examples }: LikeSpam) {
  return (
    <ul className="spam-examples">
      {examples.map((example) => (
        <li key={example.fingerprint}>
          <details>
            <summary>
              <bdi>{subjectOf(example)}</bdi>{' '}
              <span className="hint" dir="ltr">
                {unmasked(example.fromAddress)}
              </span>
            </summary>
            <p dir="auto">{example.text}</p>
          </details>
        </li>
      ))}
      {count > examples.length && (
        <li className="hint">{t('ground.more', { count: count - examples.length })}</li>
      )}
    </ul>
  );
}

export function Grounds({ detail }: { detail: MessageDetail }) {
  const grounds = groundsOf(detail);
  if (grounds.length === 0) return null;
  return (
    <ul className="grounds">
      {grounds.map(({ about, text }) => (
        <li key={text}>
          {about === 'like-spam' ? (
            <details>
              <summary>{text}</summary>
              <SpamExamples {...detail.likeSpam} />
            </details>
          ) : (
            text
          )}
        </li>
      ))}
    </ul>
  );
}
