import { LoaderCircle } from 'lucide-react';
import { hasTrait } from '../../shared/basis.ts';
import type { Label } from '../../shared/mail.ts';
import type { Explanation, Reason } from '../../shared/model.ts';
import type { MessageDetail, MessageRow } from '../../shared/review.ts';
import { t } from '../../shared/text/index.ts';
import { VERDICT_ICONS } from '../controls/marks.tsx';
import { formatChance, formatPercent } from '../format.ts';
import { Grounds } from './Grounds.tsx';

function Chip({ reason: { kind, text } }: { reason: Reason }) {
  return (
    <span className="reason" title={text}>
      {kind !== 'word' && <small>{t(`reason.${kind}`)} </small>}
      <bdi>{text}</bdi>
    </span>
  );
}

function Reasons({ towards, reasons }: { towards: Label; reasons: Reason[] }) {
  if (!reasons.length) return null;
  return (
    <div className={`reasons tone-${towards}`}>
      <dt>{towards === 'spam' ? t('why.towardsSpam') : t('why.towardsGood')}</dt>
      <dd>
        {reasons.map((reason, index) => (
          <Chip key={index} reason={reason} />
        ))}
      </dd>
    </div>
  );
}

const UNEXPLAINED: Explanation = { probability: 0, reasons: [], fromOtherAccounts: 0 };

/** The verdict shows at once. Its reasons follow, as the model may be busy learning. */
export function Why({ row, detail }: { row: MessageRow; detail: MessageDetail | undefined }) {
  const { verdict, basis } = detail?.row ?? row;
  const { probability, reasons } = detail?.explanation ?? UNEXPLAINED;
  const Icon = VERDICT_ICONS[verdict];
  const ruled = hasTrait(basis, 'ruled');
  // A score of 0 means that nothing is known, and an impostor's words say nothing of the chance.
  const hasChance = detail && detail.row.score !== 0 && basis !== 'too-little-learnt' && basis !== 'impostor';
  const percent = formatChance(probability);
  return (
    <section className={`why tone-${verdict}`} aria-label={t('why.label')}>
      <div className="why-verdict">
        <Icon />
        <h3>{ruled ? t(`verdict.${verdict}`) : t(`why.${verdict}`)}</h3>
        {hasChance && (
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
      {basis !== 'model' && (
        <p>
          {t(`basis.${basis}`)} {hasTrait(basis, 'trusted') && verdict === 'unsure' && t('why.despiteTrust')}
        </p>
      )}
      {detail && <Grounds detail={detail} />}
      {!detail && (
        <p className="hint with-icon awaited why-wait">
          <LoaderCircle className="spinning" />
          {t('why.waiting')}
        </p>
      )}
      {reasons.length > 0 && (
        <dl>
          <Reasons towards="spam" reasons={reasons.filter(({ weight }) => weight > 0)} />
          <Reasons towards="good" reasons={reasons.filter(({ weight }) => weight < 0)} />
        </dl>
      )}
    </section>
  );
}
