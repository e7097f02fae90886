import { RadioGroup } from 'radix-ui';
import type { Caution } from '../../shared/model.ts';
import type { CautionPreview } from '../../shared/review.ts';
import { t } from '../../shared/text/index.ts';
import { ErrorCallout } from '../controls/Callout.tsx';
import { Card } from '../controls/layout.tsx';
import { Toggle } from '../controls/Toggle.tsx';
import { formatNumber } from '../format.ts';
import { perform } from '../state/actions.ts';
import { useOverview } from '../state/overview.ts';
import { useAnswer } from '../state/requests.ts';

const CAUTIONS: Caution[] = ['careful', 'normal', 'eager'];

function Outcome({ outcome }: { outcome: CautionPreview[Caution] }) {
  return (
    <span className="outcome">
      {(['spam', 'unsure', 'good'] as const).map((verdict) => (
        <span key={verdict} className={`tone-${verdict}`}>
          <span className="keyed">{t(`verdict.${verdict}`)}</span> <b>{formatNumber(outcome[verdict])}</b>
        </span>
      ))}
      <span className="outcome-cost">
        {t('insights.falseAlarms')} <b>{formatNumber(outcome.goodJunked)}</b>
      </span>
    </span>
  );
}

export function SortingSettings() {
  const { caution, sharing } = useOverview().settings;
  const { data: preview, error } = useAnswer('cautionPreview');
  return (
    <>
      <Card title={t('sorting.caution')} lead={t('sorting.cautionHint')}>
        <ErrorCallout error={error} />
        <RadioGroup.Root
          className="cautions"
          aria-label={t('sorting.caution')}
          value={caution}
          onValueChange={(value) => void perform('updateSettings', { caution: value as Caution })}
        >
          {CAUTIONS.map((choice) => (
            <RadioGroup.Item key={choice} value={choice} className="caution">
              <strong>{t(`sorting.${choice}`)}</strong>
              <span className="hint">{t(`sorting.${choice}Hint`)}</span>
              {preview && <Outcome outcome={preview[choice]} />}
            </RadioGroup.Item>
          ))}
        </RadioGroup.Root>
      </Card>
      <div className="card">
        <Toggle
          label={t('sorting.sharing')}
          hint={t('sorting.sharingHint')}
          checked={sharing}
          onChange={(on) => void perform('updateSettings', { sharing: on })}
        />
      </div>
    </>
  );
}
