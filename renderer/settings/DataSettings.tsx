import { useMutation } from '@tanstack/react-query';
import { Download, LoaderCircle, Upload } from 'lucide-react';
import { useEffect, useState } from 'react';
import { t } from '../../shared/text/index.ts';
import { Button } from '../controls/Button.tsx';
import { Callout, ErrorCallout } from '../controls/Callout.tsx';
import { AccountField } from '../controls/fields.tsx';
import { Card } from '../controls/layout.tsx';
import { importData, perform } from '../state/actions.ts';
import { showToast } from '../state/overlays.ts';
import { useOverview } from '../state/overview.ts';
import { learnFromFiles, showingLearning, useLearning } from './learning.ts';

function LearnFromFiles() {
  const [accountId, setAccountId] = useState<number | null>(null);
  const { busy, read, result, error } = useLearning();
  useEffect(showingLearning, []);
  return (
    <Card title={t('data.learn')} lead={t('data.learnHint')}>
      <AccountField inline label={t('data.learnFor')} value={accountId} onChange={setAccountId} />
      {(['spam', 'good'] as const).map((label) => (
        <div key={label} className="setting" role="group" aria-label={t(`data.learn-${label}`)}>
          <strong>{t(`data.learn-${label}`)}</strong>
          <div className="buttons">
            {(['files', 'folder'] as const).map((pick) => (
              <Button
                key={pick}
                disabled={busy}
                onClick={() => void learnFromFiles({ label, pick, accountId })}
              >
                {t(`data.${pick}`)}
              </Button>
            ))}
          </div>
        </div>
      ))}
      {busy && read > 0 && (
        <p className="with-icon">
          <LoaderCircle className="spinning" />
          {t('data.learning', { count: read })}
        </p>
      )}
      {result && <Callout role="status">{t('data.learnt', { ...result })}</Callout>}
      <ErrorCallout error={error} />
    </Card>
  );
}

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
