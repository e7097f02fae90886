import type { Cost } from './programs.ts';

/** One line of the report. */
export interface Finding {
  work: string;
  figure: string;
  target?: string;
  met?: boolean;
}

export type Findings = AsyncGenerator<Finding>;

export function percentile(values: number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.max(0, Math.ceil(values.length * share) - 1)];
}

export const median = (values: number[]): number => percentile(values, 0.5);

export const seconds = (ms: number): string => `${(ms / 1000).toFixed(2)} s`;
export const milliseconds = (ms: number): string => `${ms.toFixed(0)} ms`;
export const megabytes = (bytes: number): string => `${(bytes / 1e6).toFixed(0)} MB`;
export const counted = (count: number): string => Math.round(count).toLocaleString('en');
export const times = (ratio: number): string => `${ratio.toFixed(2)} times`;

export const described = ({ ms, cpuMs, peakBytes, parts }: Cost): string =>
  `${seconds(ms)} (${parts ? `${parts}; ` : ''}CPU ${seconds(cpuMs)}, ${megabytes(peakBytes)})`;

export const spread = (values: number[]): string =>
  `median ${milliseconds(median(values))}, 95th percentile ${milliseconds(percentile(values, 0.95))}`;

export function within(limitMs: number, work: string, values: number[]): Finding {
  const met = percentile(values, 0.95) <= limitMs;
  return { work, figure: spread(values), target: `${limitMs} ms at the 95th percentile`, met };
}

/** `least` is the ratio that meets the target. */
export function compared(work: string, ours: Cost, peer: string, theirs: Cost, least?: number): Finding {
  const ratio = theirs.ms / ours.ms;
  return {
    work,
    figure: `${described(ours)}; ${peer} ${described(theirs)}; ${times(ratio)} as fast`,
    ...(least && { target: least === 1 ? 'ahead' : `${least} times`, met: ratio >= least }),
  };
}
