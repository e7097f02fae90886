import { create } from 'zustand';
import type { ArgumentsOf } from '../../shared/channels.ts';
import { Problem, reportOf } from '../../shared/problem.ts';
import { t } from '../../shared/text/index.ts';
import type { TrainingResult } from '../../shared/training.ts';
import { carry } from '../state/carried.ts';
import { showToast } from '../state/overlays.ts';
import { request } from '../state/requests.ts';

interface Learning {
  busy: boolean;
  /** How many messages have been read so far. */
  read: number;
  /** What the chosen files would teach, and later what they did. */
  result: TrainingResult | null;
  isLearnt: boolean;
  accountId: number | null;
  error: unknown;
}

const IDLE = { busy: false, read: 0, result: null, isLearnt: false, error: null };

/** Learning from files takes long enough for the person to go elsewhere, so its state outlives its page. */
export const useLearning = create<Learning>(() => ({ ...IDLE, accountId: null }));

// An error would lose its fields on the way to the next page.
carry(
  'learning',
  () => {
    const { error, ...learning } = useLearning.getState();
    return { learning, problem: error ? reportOf(error) : null };
  },
  ({ learning, problem }) => useLearning.setState({ ...learning, error: problem && Problem.from(problem) }),
);

let onScreen = false;

/** An effect for the page that shows the outcome. While none does, a toast tells it. */
export function showingLearning(): () => void {
  onScreen = true;
  return () => void (onScreen = false);
}

export function headlineOf({ spam, good }: TrainingResult, isLearnt: boolean): string {
  if (isLearnt) return t('training.learnt', { spam, good });
  return spam + good > 0 ? t('training.found', { spam, good }) : t('training.foundNothing');
}

async function follow(work: Promise<TrainingResult | null>, isLearnt: boolean): Promise<void> {
  useLearning.setState({ ...IDLE, busy: true });
  const stopListening = window.mailsift.on('training', ({ done }) => useLearning.setState({ read: done }));
  try {
    const result = await work;
    useLearning.setState({ ...IDLE, result, isLearnt });
    if (result && !onScreen) showToast({ text: headlineOf(result, isLearnt) });
  } catch (error) {
    useLearning.setState({ ...IDLE, error });
    if (!onScreen) showToast({ problem: reportOf(error) });
  } finally {
    stopListening();
  }
}

export function surveyFiles(...[choice]: ArgumentsOf<'surveyFiles'>): Promise<void> {
  useLearning.setState({ accountId: choice.accountId });
  return follow(request('surveyFiles', choice), false);
}

export const learnFound = (): Promise<void> => follow(request('learnFromFiles'), true);

export const dropFound = (): void => useLearning.setState(IDLE);
