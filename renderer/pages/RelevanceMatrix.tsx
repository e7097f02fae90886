import type { CSSProperties } from 'react';
import { IMPORTED_TASK } from '../../shared/model.ts';
import { t } from '../../shared/text/index.ts';
import { Address } from '../controls/Address.tsx';
import { Card } from '../controls/layout.tsx';
import { formatPercent } from '../format.ts';
import { useOverview } from '../state/overview.ts';

function Cell({ share }: { share: number }) {
  return <td style={{ '--share': share } as CSSProperties}>{formatPercent(share)}</td>;
}

export function RelevanceMatrix() {
  const { accounts, settings } = useOverview();
  const imported = accounts.some(({ model }) => model && IMPORTED_TASK in model.relevance);
  const teachers = [...accounts.map(({ address }) => address), ...(imported ? [IMPORTED_TASK] : [])];
  if (!settings.sharing || teachers.length < 2) {
    return (
      <Card
        title={t('insights.sharing')}
        lead={settings.sharing ? t('insights.sharingAlone') : t('insights.sharingOff')}
      />
    );
  }
  return (
    <Card title={t('insights.sharing')} lead={t('insights.sharingLead')}>
      <div className="matrix" tabIndex={0}>
        <table aria-label={t('insights.sharing')}>
          <thead>
            <tr>
              <th scope="col">{t('insights.learner')}</th>
              {teachers.map((task) => (
                <th key={task} scope="col">
                  {task === IMPORTED_TASK ? t('insights.imported') : <Address value={task} />}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {accounts.map(({ address, model }) => (
              <tr key={address}>
                <th scope="row">
                  <Address value={address} />
                </th>
                {teachers.map((task) =>
                  task === address ? (
                    <td key={task} className="hint">
                      {t('insights.itself')}
                    </td>
                  ) : (
                    <Cell key={task} share={model?.relevance[task] ?? 0} />
                  ),
                )}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </Card>
  );
}
