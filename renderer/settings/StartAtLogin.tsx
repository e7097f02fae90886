import { t } from '../../shared/text/index.ts';
import { Toggle } from '../controls/Toggle.tsx';
import { perform } from '../state/actions.ts';
import { useOverview } from '../state/overview.ts';

export function StartAtLogin() {
  return (
    <Toggle
      label={t('general.startAtLogin')}
      hint={t('general.startAtLoginHint')}
      checked={useOverview().settings.startAtLogin}
      onChange={(startAtLogin) => void perform('updateSettings', { startAtLogin })}
    />
  );
}
