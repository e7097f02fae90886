import { Plus } from 'lucide-react';
import { Fragment } from 'react';
import {
  type AccountStatus,
  type AssignableRole,
  type FolderInfo,
  UNSURE_FOLDER,
} from '../../shared/accounts.ts';
import { t } from '../../shared/text/index.ts';
import { SyncStatus } from '../app/SyncStatus.tsx';
import { describeServer } from '../connect/server.tsx';
import { Button } from '../controls/Button.tsx';
import { Callout, ErrorCallout } from '../controls/Callout.tsx';
import { SelectField } from '../controls/fields.tsx';
import { Card } from '../controls/layout.tsx';
import { Toggle } from '../controls/Toggle.tsx';
import { FileOld, FilingSettings, TooFewExamples } from '../kinds/Filing.tsx';
import { perform } from '../state/actions.ts';
import { openDialog } from '../state/overlays.ts';
import { useOverview } from '../state/overview.ts';
import { useAnswer } from '../state/requests.ts';

const ROLES: AssignableRole[] = ['junk', 'trash', 'sent', 'archive'];

interface FolderProps {
  accountId: number;
  folders: FolderInfo[];
}

function Roles({ accountId, folders }: FolderProps) {
  const choices = folders
    .filter(({ role }) => role !== 'inbox')
    .map(({ path }): [string, string] => [path, path]);
  return (
    <div className="roles">
      {ROLES.map((role) => (
        <SelectField
          key={role}
          label={t(`account.${role}`)}
          value={folders.find((folder) => folder.role === role)?.path ?? null}
          options={[[null, t('account.automatic')], ...choices]}
          onChange={(path) => void perform('assignFolder', { accountId, role, path })}
        />
      ))}
    </div>
  );
}

function Categories({ accountId, folders }: FolderProps) {
  const ordinary = folders.filter(({ role, ambiguous }) => role === null && !ambiguous);
  return (
    <>
      <div>
        <h3>{t('account.categories')}</h3>
        <p className="hint">{ordinary.length ? t('account.categoriesHint') : t('account.noCategories')}</p>
      </div>
      {ordinary.map((folder) => (
        <Fragment key={folder.path}>
          <SelectField<FolderInfo['category']>
            inline
            label={folder.path}
            value={folder.category}
            options={[
              [null, t('account.categoryOff')],
              ['suggest', t('account.suggest')],
              ['file', t('account.file')],
            ]}
            onChange={(mode) => void perform('setCategory', { accountId, path: folder.path, mode })}
          />
          <TooFewExamples folder={folder} />
          {folder.category === 'file' && <FileOld accountId={accountId} category={folder.path} />}
        </Fragment>
      ))}
      <FilingSettings accountId={accountId} folders={ordinary} />
    </>
  );
}

function Folders({ accountId }: { accountId: number }) {
  const { data: folders = [], error } = useAnswer('folders', { accountId });
  const ambiguous = folders.filter((folder) => folder.ambiguous);
  return (
    <details open={ambiguous.length > 0 || undefined}>
      <summary>{t('account.folders')}</summary>
      <div className="stack">
        <ErrorCallout error={error} />
        {ambiguous.map(({ path }) => (
          <Callout key={path} tone="unsure">
            {t('account.ambiguous', { folder: path })}
          </Callout>
        ))}
        <Roles accountId={accountId} folders={folders} />
        <Categories accountId={accountId} folders={folders} />
      </div>
    </details>
  );
}

function Account({ account, sample }: { account: AccountStatus; sample: boolean }) {
  const { id: accountId, address, server, moving, autoRescue, unsureFolder, leavesOriginals } = account;
  const lead = (
    <>
      {!sample && `${describeServer(server)} · `}
      <SyncStatus account={account} />
    </>
  );
  const buttons = (
    <div className="buttons">
      <Button onClick={() => openDialog({ kind: 'sign-in', accountId, editing: true })}>
        {t('connection.edit')}
      </Button>
      <Button onClick={() => openDialog({ kind: 'remove-account', accountId })}>{t('account.remove')}</Button>
    </div>
  );
  return (
    <Card title={address} lead={lead} aside={!sample && buttons}>
      {leavesOriginals && <Callout>{t('notice.leavesOriginals', { address })}</Callout>}
      <Toggle
        label={t('account.moving')}
        hint={t('account.movingHint')}
        checked={moving}
        onChange={(on) => void perform('updateAccount', { accountId, moving: on })}
      />
      <Toggle
        label={t('account.autoRescue')}
        hint={t('account.autoRescueHint')}
        checked={autoRescue}
        onChange={(on) => void perform('updateAccount', { accountId, autoRescue: on })}
      />
      <Toggle
        label={t('away.unsureFolder')}
        hint={t('away.unsureFolderHint', { folder: UNSURE_FOLDER })}
        checked={unsureFolder}
        onChange={(on) => void perform('updateAccount', { accountId, unsureFolder: on })}
      />
      <Folders accountId={accountId} />
    </Card>
  );
}

export function AccountSettings() {
  const { accounts, sample } = useOverview();
  return (
    <>
      {accounts.map((account) => (
        <Account key={account.id} account={account} sample={sample} />
      ))}
      {!sample && (
        <div className="buttons">
          <Button icon={Plus} onClick={() => openDialog({ kind: 'connect' })}>
            {t('summary.addAnother')}
          </Button>
        </div>
      )}
    </>
  );
}
