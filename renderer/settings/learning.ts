import { create } from 'zustand';
import type { ArgumentsOf, ResultOf } from '../../shared/channels.ts';
import { reportOf } from '../../shared/problem.ts';
import { t } from '../../shared/text/index.ts';
import { showToast } from '../state/overlays.ts';
import { request } from '../state/requests.ts';

interface Learning {
  busy: boolean;
  /** How many messages have been read so far. */
  read: number;
  result: ResultOf<'learnFromFiles'>;
  error: unknown;
}

const IDLE: Learning = { busy: false, read: 0, result: null, error: null };

/** Learning from files takes long enough for the person to go elsewhere, so its state outlives its page. */
export const useLearning = create<Learning>(() => IDLE);

let onScreen = false;

/** An effect for the page that shows the outcome. While none does, a toast tells it. */
export function showingLearning(): () => void {
  onScreen = true;
  return () => void (onScreen = false);
}

export async function learnFromFiles(...choice: ArgumentsOf<'learnFromFiles'>): Promise<void> {
  useLearning.setState({ ...IDLE, busy: true });
  const stopListening = window.mailsift.on('training', ({ done }) => useLearning.setState({ read: done }));
  try {
    const result = await request('learnFromFiles', ...choice);
    useLearning.setState({ ...IDLE, result });
    if (result && !onScreen) showToast({ text: t('data.learnt', { ...result }) });
  } catch (error) {
    useLearning.setState({ ...IDLE, error });
    if (!onScreen) showToast({ problem: reportOf(error) });
  } finally {
    stopListening();
  }
}
