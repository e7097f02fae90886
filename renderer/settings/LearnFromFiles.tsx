import { LoaderCircle } from 'lucide-react';
import { useEffect, useState } from 'react';
import { t } from '../../shared/text/index.ts';
import { AS_MEANT, type TrainingResult } from '../../shared/training.ts';
import { Button } from '../controls/Button.tsx';
import { Callout, ErrorCallout } from '../controls/Callout.tsx';
import { AccountField } from '../controls/fields.tsx';
import { Card } from '../controls/layout.tsx';
import { dropFound, headlineOf, learnFound, showingLearning, surveyFiles, useLearning } from './learning.ts';

function Outcome({ result, isLearnt }: { result: TrainingResult; isLearnt: boolean }) {
  const hasMail = result.spam + result.good > 0;
  const choices = (
    <>
      <Button look="primary" onClick={() => void learnFound()}>
        {t('training.learn')}
      </Button>
      <Button onClick={dropFound}>{t('common.cancel')}</Button>
    </>
  );
  return (
    <Callout role="status" actions={hasMail && !isLearnt && choices}>
      <p>
        <strong>{headlineOf(result, isLearnt)}</strong> {hasMail && isLearnt && t('training.forget')}
      </p>
      {result.reasons.map(({ reason, count, example }) => (
        <p key={reason}>
          {t('training.skipped', { count, reason: t(`skipped.${reason}`) })}{' '}
          {!AS_MEANT.includes(reason) && <span className="hint">{example}</span>}
        </p>
      ))}
    </Callout>
  );
}

export function LearnFromFiles() {
  const { busy, read, result, isLearnt, error, accountId: surveyedFor } = useLearning();
  const [accountId, setAccountId] = useState(surveyedFor);
  useEffect(showingLearning, []);
  function chooseAccount(chosen: number | null): void {
    setAccountId(chosen);
    // The counts were for another account.
    if (!busy) dropFound();
  }
  return (
    <Card title={t('training.title')} lead={t('training.hint')}>
      <AccountField inline label={t('training.learnFor')} value={accountId} onChange={chooseAccount} />
      {([null, 'spam', 'good'] as const).map((label) => (
        <div key={label} className="setting" role="group" aria-label={t(`training.${label ?? 'mailbox'}`)}>
          <strong>{t(`training.${label ?? 'mailbox'}`)}</strong>
          <div className="buttons">
            {(['files', 'folder'] as const).map((pick) => (
              <Button key={pick} disabled={busy} onClick={() => void surveyFiles({ label, pick, accountId })}>
                {t(`training.${pick}`)}
              </Button>
            ))}
          </div>
        </div>
      ))}
      {busy && read > 0 && (
        <p className="with-icon">
          <LoaderCircle className="spinning" />
          {t('training.reading', { count: read })}
        </p>
      )}
      {result && <Outcome result={result} isLearnt={isLearnt} />}
      <ErrorCallout error={error} />
    </Card>
  );
}
