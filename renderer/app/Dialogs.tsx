import { ExternalLink } from 'lucide-react';
import type { AccountStatus } from '../../shared/accounts.ts';
import { COMMAND_KEYS, COMMAND_NAMES } from '../../shared/commands.ts';
import { t } from '../../shared/text/index.ts';
import { ConnectForm } from '../connect/ConnectForm.tsx';
import { SignInForm } from '../connect/SignInForm.tsx';
import { Button } from '../controls/Button.tsx';
import { Key } from '../controls/marks.tsx';
import { Modal } from '../controls/Modal.tsx';
import { webAddress } from '../reader/web-address.ts';
import { perform } from '../state/actions.ts';
import { closeDialog, type OpenDialog } from '../state/overlays.ts';
import { useOverview } from '../state/overview.ts';

function Help() {
  return (
    <Modal title={t('command.help')}>
      <dl className="shortcuts">
        {COMMAND_NAMES.map((name) => (
          <div key={name}>
            <dt>{t(`command.${name}`)}</dt>
            <dd>
              {COMMAND_KEYS[name].map((key) => (
                <Key key={key} name={key} />
              ))}
            </dd>
          </div>
        ))}
      </dl>
      <p className="hint">{t('list.keys')}</p>
    </Modal>
  );
}

function LinkCheck({ url }: { url: string }) {
  const address = webAddress(url);
  return (
    <Modal title={t('link.title')}>
      {address && (
        <p className="destination">
          <span className="hint">{t('link.leadsTo')}</span> <strong>{address.host}</strong>
        </p>
      )}
      <code className="block">{address?.href ?? url}</code>
      <p className="hint">{address ? t('link.caution') : t('link.refused')}</p>
      <div className="buttons end">
        <Button onClick={closeDialog}>{t('common.cancel')}</Button>
        {address && (
          <Button
            look="primary"
            icon={ExternalLink}
            onClick={() => void perform('openLink', { url: address.href }).then(closeDialog)}
          >
            {t('link.open')}
          </Button>
        )}
      </div>
    </Modal>
  );
}

function RemoveAccount({ account: { id: accountId, address } }: { account: AccountStatus }) {
  function remove() {
    closeDialog();
    void perform('removeAccount', { accountId });
  }
  return (
    <Modal title={t('account.removeTitle', { address })}>
      <p>{t('account.removeBody')}</p>
      <div className="buttons end">
        <Button onClick={closeDialog}>{t('common.cancel')}</Button>
        <Button look="danger" onClick={remove}>
          {t('account.remove')}
        </Button>
      </div>
    </Modal>
  );
}

export default function Dialogs({ dialog }: { dialog: OpenDialog }) {
  const { accounts } = useOverview();
  if (dialog.kind === 'help') return <Help />;
  if (dialog.kind === 'link') return <LinkCheck url={dialog.url} />;
  if (dialog.kind === 'connect') {
    return (
      <Modal title={t('connect.title')}>
        <ConnectForm />
      </Modal>
    );
  }
  const account = accounts.find(({ id }) => id === dialog.accountId);
  if (!account) return <Modal title={t('problem.not-found')} />;
  if (dialog.kind === 'remove-account') return <RemoveAccount account={account} />;
  return (
    <Modal key={account.id} title={t('signIn.title', { address: account.address })}>
      <SignInForm account={account} editing={dialog.editing} />
    </Modal>
  );
}
