import type { Label } from '../../shared/mail.ts';
import type { Reason } from '../../shared/model.ts';
import type { Basis, MessageDetail } from '../../shared/review.ts';
import { t } from '../../shared/text/index.ts';
import { VERDICT_ICONS } from '../controls/marks.tsx';
import { formatChance, formatPercent } from '../format.ts';

/** Where the model's own opinion is not what decided. */
const RULES: Basis[] = [
  'correction',
  'other-client',
  'allowed-sender',
  'blocked-sender',
  'correspondent',
  'own-thread',
  'like-correction',
];

function Reasons({ towards, reasons }: { towards: Label; reasons: Reason[] }) {
  if (!reasons.length) return null;
  return (
    <div className={`reasons tone-${towards}`}>
      <dt>{towards === 'spam' ? t('why.towardsSpam') : t('why.towardsGood')}</dt>
      <dd>
        {reasons.map(({ kind, text }, index) => (
          <span className="reason" key={index} title={text}>
            {kind !== 'word' && kind !== 'header' && <small>{t(`reason.${kind}`)} </small>}
            <bdi>{text}</bdi>
          </span>
        ))}
      </dd>
    </div>
  );
}

export function Why({ detail: { row, explanation } }: { detail: MessageDetail }) {
  const { verdict, basis } = row;
  const { probability, reasons, fromOtherAccounts } = explanation;
  const wordsFirst = reasons.toSorted((a, b) => Number(b.kind === 'word') - Number(a.kind === 'word'));
  const Icon = VERDICT_ICONS[verdict];
  const ruled = RULES.includes(basis);
  const percent = formatChance(probability);
  return (
    <section className={`why tone-${verdict}`} aria-label={t('why.label')}>
      <div className="why-verdict">
        <Icon />
        <h3>{ruled ? t(`verdict.${verdict}`) : t(`why.${verdict}`)}</h3>
        {reasons.length > 0 && (
          <>
            <span className="hint">
              {ruled ? t('why.textAlone', { percent }) : t('why.chance', { percent })}
            </span>
            <span className="gauge" aria-hidden>
              <span style={{ left: formatPercent(probability) }} />
            </span>
          </>
        )}
      </div>
      {basis !== 'model' && <p>{t(`basis.${basis}`)}</p>}
      {reasons.length > 0 && (
        <dl>
          <Reasons towards="spam" reasons={wordsFirst.filter(({ weight }) => weight > 0)} />
          <Reasons towards="good" reasons={wordsFirst.filter(({ weight }) => weight < 0)} />
        </dl>
      )}
      {fromOtherAccounts >= 0.005 && (
        <p className="hint">{t('why.fromOthers', { percent: formatPercent(fromOtherAccounts) })}</p>
      )}
    </section>
  );
}
