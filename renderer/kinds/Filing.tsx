import { FolderInput, GraduationCap } from 'lucide-react';
import type { FolderInfo } from '../../shared/accounts.ts';
import {
  ENOUGH_CATEGORY_EXAMPLES,
  FILED_KINDS,
  type FiledKind,
  type OldMail,
  type Pile,
} from '../../shared/kinds.ts';
import { t } from '../../shared/text/index.ts';
import { Button } from '../controls/Button.tsx';
import { Callout } from '../controls/Callout.tsx';
import { SelectField } from '../controls/fields.tsx';
import { Toggle } from '../controls/Toggle.tsx';
import { formatList } from '../format.ts';
import { act, perform } from '../state/actions.ts';
import { useAnswer } from '../state/requests.ts';

/** A pile's filing in one account, or with null in all of them together. */
function useFiling(accountId: number | null, pile: Pile) {
  const usual = pile === 'later' ? t('subscriptions.laterFolder') : t(`filing.folder-${pile}`);
  const filings = (useAnswer('filings', { accountId }).data ?? [])
    .filter((filing) => filing.pile === pile)
    .map((filing) => ({ ...filing, path: filing.path ?? usual }));
  return {
    on: filings.length > 0 && filings.every(({ on }) => on),
    paths: [...new Set(filings.map(({ path }) => path))],
    change: (to: { on: boolean } | { path: string }) =>
      filings.forEach((filing) => void perform('setFiling', { ...filing, ...to })),
  };
}

export function FileOld(old: OldMail) {
  const { data: count } = useAnswer('countOld', old);
  if (!count) return null;
  const button = (
    <Button look="link" onClick={() => void act('fileOld', old)}>
      {t('filing.fileOld')}
    </Button>
  );
  return (
    <Callout icon={FolderInput} actions={button}>
      {t('filing.old', { count })}
    </Callout>
  );
}

export function TooFewExamples({ folder: { path, examples } }: { folder: FolderInfo }) {
  if (examples === null || examples >= ENOUGH_CATEGORY_EXAMPLES) return null;
  return (
    <Callout icon={GraduationCap}>
      {t('filing.tooFew', { folder: path, count: examples, more: ENOUGH_CATEGORY_EXAMPLES - examples })}
    </Callout>
  );
}

export function CategoryNote({ accountId, path }: { accountId: number; path: string }) {
  const folder = useAnswer('folders', { accountId }).data?.find((candidate) => candidate.path === path);
  return folder && <TooFewExamples folder={folder} />;
}

export function KindSwitch({ accountId, kind }: { accountId: number | null; kind: FiledKind }) {
  const { on, paths, change } = useFiling(accountId, kind);
  const hint = t('filing.into', { folder: formatList(paths) });
  return (
    <Toggle label={t(`filing.${kind}`)} hint={hint} checked={on} onChange={(next) => change({ on: next })} />
  );
}

function FolderChoice({
  accountId,
  pile,
  folders,
}: {
  accountId: number;
  pile: Pile;
  folders: FolderInfo[];
}) {
  const {
    on,
    paths: [path],
    change,
  } = useFiling(accountId, pile);
  const paths = new Set([path, ...folders.map((folder) => folder.path)]);
  if (!on) return null;
  return (
    <SelectField
      inline
      label={pile === 'later' ? t('filing.later') : t('filing.folderOf')}
      value={path}
      options={[...paths].map((option): [string, string] => [option, option])}
      onChange={(chosen) => change({ path: chosen })}
    />
  );
}

/** `folders` are the account's ordinary ones. */
export function FilingSettings({ accountId, folders }: { accountId: number; folders: FolderInfo[] }) {
  return (
    <>
      <div>
        <h3>{t('filing.title')}</h3>
        <p className="hint">{t('filing.hint')}</p>
      </div>
      {FILED_KINDS.map((kind) => (
        <div key={kind} className="stack filed-kind" role="group" aria-label={t(`kind.${kind}`)}>
          <KindSwitch accountId={accountId} kind={kind} />
          <FolderChoice accountId={accountId} pile={kind} folders={folders} />
          <FileOld accountId={accountId} kind={kind} />
        </div>
      ))}
      <FolderChoice accountId={accountId} pile="later" folders={folders} />
    </>
  );
}
