import { RefreshCw } from 'lucide-react';
import { t } from '../../shared/text/index.ts';
import { Callout } from '../controls/Callout.tsx';
import type { Open } from '../review/desk.ts';

function changesOf({ row, asOpened, standing }: Open): string[] {
  if (standing === 'gone') return [t('reader.gone')];
  const { verdict, folder, serverFolder, basis } = row;
  const changes = [
    verdict !== asOpened.verdict && basis !== 'correction' && t(`reader.now-${verdict}`),
    folder !== serverFolder && t('reader.goingTo', { folder }),
    folder === serverFolder && folder !== asOpened.folder && t('reader.movedTo', { folder }),
  ].filter((change) => change !== false);
  return changes.length === 0 && standing === 'left' ? [t('reader.leftList')] : changes;
}

/** What has happened to the open message while it was being read. */
export function Changes({ open }: { open: Open }) {
  const changes = changesOf(open);
  if (!changes.length) return null;
  return (
    <Callout tone="unsure" icon={RefreshCw} role="status">
      {changes.join(' ')}
    </Callout>
  );
}
