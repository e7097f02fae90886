import { ChevronDown, ChevronUp, LoaderCircle } from 'lucide-react';
import { useState } from 'react';
import { hasTrait } from '../../shared/basis.ts';
import type { Label } from '../../shared/mail.ts';
import type { Reason } from '../../shared/model.ts';
import type { MessageDetail, MessageRow } from '../../shared/review.ts';
import { t } from '../../shared/text/index.ts';
import { VERDICT_ICONS } from '../controls/marks.tsx';
import { formatChance, formatPercent } from '../format.ts';

function Chip({ reason: { kind, text } }: { reason: Reason }) {
  return (
    <span className={`reason ${kind}`} title={text}>
      {kind !== 'word' && kind !== 'header' && <small>{t(`reason.${kind}`)} </small>}
      <bdi>{text}</bdi>
    </span>
  );
}

/** Header facts are long and mean little at a glance, so they stay folded and leave room for the message. */
function Reasons({ towards, reasons }: { towards: Label; reasons: Reason[] }) {
  const [unfolded, setUnfolded] = useState(false);
  const headers = reasons.filter(({ kind }) => kind === 'header');
  const chips = (shown: Reason[]) => shown.map((reason, index) => <Chip key={index} reason={reason} />);
  if (!reasons.length) return null;
  return (
    <div className={`reasons tone-${towards}`}>
      <dt>{towards === 'spam' ? t('why.towardsSpam') : t('why.towardsGood')}</dt>
      <dd>
        {chips(reasons.filter(({ kind }) => kind !== 'header'))}
        {headers.length > 0 && (
          <button className="reason" aria-expanded={unfolded} onClick={() => setUnfolded(!unfolded)}>
            {t('why.headers', { count: headers.length })}
            {unfolded ? <ChevronUp /> : <ChevronDown />}
          </button>
        )}
        {unfolded && chips(headers)}
      </dd>
    </div>
  );
}

const UNEXPLAINED = { probability: 0, reasons: [], fromOtherAccounts: 0 };

/** The verdict shows at once. Its reasons follow, as the model may be busy learning. */
export function Why({ row, detail }: { row: MessageRow; detail: MessageDetail | undefined }) {
  const { verdict, basis } = detail?.row ?? row;
  const { probability, reasons, fromOtherAccounts } = detail?.explanation ?? UNEXPLAINED;
  const Icon = VERDICT_ICONS[verdict];
  const ruled = hasTrait(basis, 'ruled');
  const percent = formatChance(probability);
  return (
    <section className={`why tone-${verdict}`} aria-label={t('why.label')}>
      <div className="why-verdict">
        <Icon />
        <h3>{ruled ? t(`verdict.${verdict}`) : t(`why.${verdict}`)}</h3>
        {reasons.length > 0 && basis !== 'too-little-learnt' && (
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
      {fromOtherAccounts >= 0.005 && (
        <p className="hint">{t('why.fromOthers', { percent: formatPercent(fromOtherAccounts) })}</p>
      )}
    </section>
  );
}
