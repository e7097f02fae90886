import type { ListQuery } from '../../shared/review.ts';
import { useShownAccounts } from '../state/overview.ts';
import { CategoryNote, FileOld, KindSwitch } from './Filing.tsx';

/** What stands above the list of a kind or a category. */
export function FilingNotes({ query: { accountId, kind, category } }: { query: ListQuery }) {
  const accounts = useShownAccounts();
  const filed = kind === 'personal' ? undefined : kind;
  return (
    <div className="list-notes">
      {category !== undefined &&
        accounts.map(({ id }) => <CategoryNote key={id} accountId={id} path={category} />)}
      {filed && <KindSwitch accountId={accountId} kind={filed} />}
      <FileOld accountId={accountId} kind={filed} category={category} />
    </div>
  );
}
