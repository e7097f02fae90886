import type { ReactNode } from 'react';
import { Bar, BarChart, CartesianGrid, Tooltip, XAxis, YAxis, type XAxisProps } from 'recharts';
import type { Verdict } from '../../shared/mail.ts';
import { formatNumber } from '../format.ts';

export interface Series<Key> {
  key: Key;
  name: string;
  tone: Verdict;
}

interface Props<Key extends string> {
  title: string;
  points: (Record<Key, number> & { x: number })[];
  series: Series<Key>[];
  formatX: (x: number) => string;
  /** Shown instead of a chart of zeros. */
  whenEmpty: string;
  height: number;
  axis?: XAxisProps;
  children?: ReactNode;
}

const AXIS = { tickLine: false, axisLine: false, tick: { fill: 'var(--muted)', fontSize: 12 } };

/** Stacked bars under a legend that gives each series' total. Arrow keys read out the bars. */
export function StackedChart<Key extends string>({
  title,
  points,
  series,
  formatX,
  whenEmpty,
  height,
  axis,
  children,
}: Props<Key>) {
  const totals = series.map(({ key }) => points.reduce((sum, point) => sum + point[key], 0));
  if (!totals.some(Boolean)) return <p className="hint chart-empty">{whenEmpty}</p>;
  return (
    <>
      <dl className="legend">
        {series.map(({ key, name, tone }, index) => (
          <div key={key} className={`tone-${tone}`}>
            <dt>{name}</dt>
            <dd>{formatNumber(totals[index])}</dd>
          </div>
        ))}
      </dl>
      <BarChart
        responsive
        width="100%"
        height={height}
        data={points}
        aria-label={title}
        margin={{ top: 20, right: 12 }}
        barCategoryGap="14%"
      >
        <CartesianGrid vertical={false} stroke="var(--line)" />
        <XAxis dataKey="x" tickFormatter={formatX} minTickGap={32} {...AXIS} {...axis} />
        <YAxis allowDecimals={false} width={44} tickFormatter={formatNumber} {...AXIS} />
        <Tooltip
          isAnimationActive={false}
          cursor={{ fill: 'var(--hover)' }}
          labelFormatter={(x) => formatX(Number(x))}
          contentStyle={{
            background: 'var(--raised)',
            border: '1px solid var(--line-strong)',
            borderRadius: 8,
          }}
          itemStyle={{ color: 'var(--text)', padding: 0 }}
        />
        {series.map(({ key, name, tone }) => (
          <Bar
            key={key}
            dataKey={String(key)}
            name={name}
            stackId="all"
            fill={`var(--${tone}-solid)`}
            isAnimationActive={false}
          />
        ))}
        {children}
      </BarChart>
    </>
  );
}
