import { setLanguage } from '../../shared/text/index.ts';
import { useOverlays } from '../state/overlays.ts';
import { OverviewContext } from '../state/overview.ts';
import { useAnswer } from '../state/requests.ts';
import { Failure } from './Failure.tsx';
import { onDemand } from './on-demand.tsx';
import { Toasts } from './Toasts.tsx';
import { Workspace } from './Workspace.tsx';

const Welcome = onDemand(() => import('../connect/Welcome.tsx'));
const Dialogs = onDemand(() => import('./Dialogs.tsx'));

export function App() {
  const { data: overview, error } = useAnswer('overview');
  const dialog = useOverlays((overlays) => overlays.dialog);
  // Set while rendering, so that everything below is drawn in the new language at once.
  const language = setLanguage(overview?.settings.language ?? 'system', navigator.language);
  const tag = language === 'zh' ? 'zh-CN' : 'en';
  if (document.documentElement.lang !== tag) document.documentElement.lang = tag;

  if (error) return <Failure error={error} />;
  if (!overview) return null;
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
