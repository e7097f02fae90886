import { useMutation } from '@tanstack/react-query';
import { Download, Upload } from 'lucide-react';
import { t } from '../../shared/text/index.ts';
import { Button } from '../controls/Button.tsx';
import { Callout } from '../controls/Callout.tsx';
import { Card } from '../controls/layout.tsx';
import { importData, perform } from '../state/actions.ts';
import { showToast } from '../state/overlays.ts';
import { useOverview } from '../state/overview.ts';
import { LearnFromFiles } from './LearnFromFiles.tsx';

async function exportData(): Promise<void> {
  const result = await perform('exportData');
  if (result) showToast({ text: t('data.exported', result) });
}

export function DataSettings() {
  const exporting = useMutation({ mutationFn: exportData });
  const importing = useMutation({ mutationFn: importData });
  if (useOverview().sample) return <Callout>{t('sample.unavailable')}</Callout>;
  return (
    <>
      <LearnFromFiles />
      <Card title={t('data.move')} lead={t('data.moveHint')}>
        <div className="buttons">
          <Button icon={Upload} busy={exporting.isPending} onClick={() => exporting.mutate()}>
            {t('data.export')}
          </Button>
          <Button icon={Download} busy={importing.isPending} onClick={() => importing.mutate()}>
            {t('data.import')}
          </Button>
          <Button look="quiet" onClick={() => void perform('showDataFolder')}>
            {t('failure.showFolder')}
          </Button>
        </div>
      </Card>
    </>
  );
}
