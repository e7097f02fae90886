import { FolderSearch } from 'lucide-react';
import type { AccountStatus } from '../../shared/accounts.ts';
import { t } from '../../shared/text/index.ts';
import { Button } from '../controls/Button.tsx';
import { Callout } from '../controls/Callout.tsx';
import { perform } from '../state/actions.ts';
import { useAnswer } from '../state/requests.ts';

/** Settings offers the rest. */
const MOST_OFFERED = 3;

/** Asks which folder is Junk, where some may be and none is for certain. */
export function JunkQuestion({ account: { id: accountId, address } }: { account: AccountStatus }) {
  const { data: folders = [] } = useAnswer('folders', { accountId });
  const likely = folders.filter(({ ambiguous }) => ambiguous).slice(0, MOST_OFFERED);
  if (likely.length === 0) return null;
  const choose = (path: string) => () => void perform('assignFolder', { accountId, role: 'junk', path });
  const actions = (
    <>
      {likely.map(({ path }) => (
        <Button key={path} onClick={choose(path)}>
          {t('account.useAsJunk', { folder: path })}
        </Button>
      ))}
      <Button onClick={choose('Junk')}>{t('account.makeJunk')}</Button>
    </>
  );
  return (
    <Callout tone="unsure" icon={FolderSearch} role="status" actions={actions}>
      <strong>{address}</strong> {t('problem.junk-unknown')}
    </Callout>
  );
}
