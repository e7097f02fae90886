import inter from '@fontsource-variable/inter/files/inter-latin-wght-normal.woff2';
import { useEffect } from 'react';
import { setLanguage } from '../../shared/text/index.ts';
import { formatNumber, formatTime } from '../format.ts';
import { useOverlays } from '../state/overlays.ts';
import { OverviewContext } from '../state/overview.ts';
import { useAnswer } from '../state/requests.ts';
import { useHasTakenOver } from '../state/succession.ts';
import { Failure } from './Failure.tsx';
import { onDemand } from './on-demand.tsx';
import { Toasts } from './Toasts.tsx';
import { Workspace } from './Workspace.tsx';

const Welcome = onDemand(() => import('../connect/Welcome.tsx'));
const Dialogs = onDemand(() => import('./Dialogs.tsx'));

/** Readies what the first screen will need, while the engine answers the first question. */
function warmUp(): void {
  // Fetched as a file it would come after the first layout, which would look up every fallback font.
  document.fonts.add(new FontFace('Inter', inter, { weight: '100 900' }));
  formatTime(0);
  formatNumber(0);
}

export function App() {
  const { data: overview, error } = useAnswer('overview');
  const hasTakenOver = useHasTakenOver();
  useEffect(warmUp, []);
  const dialog = useOverlays((overlays) => overlays.dialog);
  // Set while rendering, so that everything below is drawn in the new language at once.
  const language = setLanguage(overview?.settings.language ?? 'system', navigator.language);
  const tag = language === 'zh' ? 'zh-CN' : 'en';
  if (document.documentElement.lang !== tag) document.documentElement.lang = tag;

  if (error) return <Failure error={error} />;
  if (!overview || !hasTakenOver) return null;
  return (
    <OverviewContext value={overview}>
      {overview.accounts.length || overview.sample ? (
        <Workspace key={String(overview.sample)} />
      ) : (
        <Welcome />
      )}

      {dialog && <Dialogs dialog={dialog} />}
      <Toasts />
    </OverviewContext>
  );
}
