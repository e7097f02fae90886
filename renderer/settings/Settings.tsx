import { Tabs } from 'radix-ui';
import { t } from '../../shared/text/index.ts';
import { Page } from '../controls/layout.tsx';
import { useCarriedState } from '../state/carried.ts';
import { AccountSettings } from './AccountSettings.tsx';
import { DataSettings } from './DataSettings.tsx';
import { GeneralSettings } from './GeneralSettings.tsx';
import { SenderSettings } from './SenderSettings.tsx';
import { SortingSettings } from './SortingSettings.tsx';

const SECTIONS = [
  ['accounts', AccountSettings],
  ['sorting', SortingSettings],
  ['senders', SenderSettings],
  ['data', DataSettings],
  ['general', GeneralSettings],
] as const;

export default function Settings() {
  const [tab, setTab] = useCarriedState('settings tab', 'accounts');
  return (
    <Page title={t('place.settings')}>
      <Tabs.Root value={tab} onValueChange={setTab}>
        <Tabs.List className="tabs" aria-label={t('place.settings')}>
          {SECTIONS.map(([name]) => (
            <Tabs.Trigger key={name} value={name}>
              {t(`settings.${name}`)}
            </Tabs.Trigger>
          ))}
        </Tabs.List>
        {SECTIONS.map(([name, Section]) => (
          <Tabs.Content key={name} value={name} className="stack">
            <Section />
          </Tabs.Content>
        ))}
      </Tabs.Root>
    </Page>
  );
}
