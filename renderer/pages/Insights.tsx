import { useState } from 'react';
import { ReferenceLine } from 'recharts';
import { CHARTED_SCORES, type Insights as Figures } from '../../shared/review.ts';
import { t } from '../../shared/text/index.ts';
import { ErrorCallout } from '../controls/Callout.tsx';
import { SelectField } from '../controls/fields.tsx';
import { Card, Page } from '../controls/layout.tsx';
import { formatDay, formatNumber } from '../format.ts';
import { useAccountId, useOverview, useShownAccounts } from '../state/overview.ts';
import { useAnswer } from '../state/requests.ts';
import { RelevanceMatrix } from './RelevanceMatrix.tsx';
import { StackedChart } from './StackedChart.tsx';

const verdictSeries = () =>
  (['good', 'unsure', 'spam'] as const).map((key) => ({ key, name: t(`verdict.${key}`), tone: key }));

function OverTime({ days }: Pick<Figures, 'days'>) {
  const points = days.map((day) => ({ ...day, x: new Date(`${day.day}T12:00`).getTime() }));
  return (
    <>
      <Card title={t('insights.sorted')} lead={t('insights.sortedLead')}>
        <StackedChart
          title={t('insights.sorted')}
          points={points}
          series={verdictSeries()}
          formatX={formatDay}
          whenEmpty={t('insights.noMail')}
          height={190}
        />
      </Card>
      <Card title={t('insights.mistakes')} lead={t('insights.mistakesLead')}>
        <StackedChart
          title={t('insights.mistakes')}
          points={points}
          series={[
            { key: 'missedSpam', name: t('insights.missedSpam'), tone: 'unsure' },
            { key: 'falseAlarms', name: t('insights.falseAlarms'), tone: 'spam' },
          ]}
          formatX={formatDay}
          whenEmpty={t('insights.noMistakes')}
          height={140}
        />
      </Card>
    </>
  );
}

/** Thresholds belong to an account, so the distribution shows one account at a time. */
function Scores() {
  const accounts = useShownAccounts();
  const [chosen, setChosen] = useState(accounts[0].id);
  const { caution } = useOverview().settings;
  const scores = useAnswer('insights', { accountId: chosen }).data?.scores ?? [];
  const thresholds = accounts.find(({ id }) => id === chosen)?.model?.thresholds[caution];
  const lines = (['unsure', 'spam'] as const).flatMap((verdict) =>
    thresholds && Number.isFinite(thresholds[verdict]) ? [{ verdict, x: thresholds[verdict] }] : [],
  );
  const edges = [...scores.flatMap(({ from, to }) => [from, to]), ...lines.map(({ x }) => x)];
  const picker = accounts.length > 1 && (
    <SelectField
      label={t('common.account')}
      value={chosen}
      options={accounts.map(({ id, address }) => [id, address])}
      onChange={setChosen}
    />
  );
  return (
    <Card
      title={t('insights.scores')}
      lead={t('insights.scoresLead', { limit: CHARTED_SCORES })}
      aside={picker}
    >
      <StackedChart
        title={t('insights.scores')}
        points={scores.map((bin) => ({ ...bin, x: (bin.from + bin.to) / 2 }))}
        series={verdictSeries()}
        formatX={formatNumber}
        whenEmpty={t('insights.noScores')}
        height={200}
        axis={{ type: 'number', domain: [Math.min(...edges), Math.max(...edges)] }}
      >
        {lines.map(({ verdict, x }) => (
          <ReferenceLine
            key={verdict}
            x={x}
            stroke={`var(--${verdict})`}
            strokeDasharray="4 3"
            label={{
              value: `${t(`verdict.${verdict}`)} > ${formatNumber(x)}`,
              position: verdict === 'spam' ? 'insideTopLeft' : 'insideTopRight',
              dy: -20,
              fill: `var(--${verdict})`,
              fontSize: 12,
            }}
          />
        ))}
      </StackedChart>
    </Card>
  );
}

export default function Insights() {
  const { data, error } = useAnswer('insights', { accountId: useAccountId() });
  return (
    <Page title={t('place.insights')} lead={data && t('insights.lead', { count: data.days.length })}>
      <ErrorCallout error={error} />
      {data && (
        <>
          <OverTime days={data.days} />
          <Scores />
          <RelevanceMatrix />
        </>
      )}
    </Page>
  );
}
