import type { Settings } from '../../shared/settings.ts';
import { t } from '../../shared/text/index.ts';
import { OAuthClientFields } from '../connect/OAuthClientFields.tsx';
import { SelectField } from '../controls/fields.tsx';
import { Card } from '../controls/layout.tsx';
import { perform } from '../state/actions.ts';
import { showToast } from '../state/overlays.ts';
import { useOverview } from '../state/overview.ts';
import { StartAtLogin } from './StartAtLogin.tsx';

const THEMES: Settings['theme'][] = ['system', 'light', 'dark'];

export function GeneralSettings() {
  const { settings, sample } = useOverview();
  return (
    <>
      <div className="card">
        <SelectField<Settings['language']>
          inline
          label={t('general.language')}
          value={settings.language}
          options={[
            ['system', t('general.system')],
            ['en', 'English'],
            ['zh', '简体中文'],
          ]}
          onChange={(language) => void perform('updateSettings', { language })}
        />
        <SelectField
          inline
          label={t('general.theme')}
          value={settings.theme}
          options={THEMES.map((theme) => [theme, t(`general.${theme}`)])}
          onChange={(theme) => void perform('updateSettings', { theme })}
        />
        {!sample && <StartAtLogin />}
      </div>
      {!sample && (
        <Card title={t('oauth.title')} lead={t('oauth.hint')}>
          <OAuthClientFields
            providers={['microsoft', 'google']}
            onSaved={() => showToast({ text: t('oauth.saved') })}
          />
        </Card>
      )}
    </>
  );
}
