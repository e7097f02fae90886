import { useMutation } from '@tanstack/react-query';
import { ListChecks } from 'lucide-react';
import { useStore } from 'zustand';
import { HELD_FOLDER } from '../../shared/accounts.ts';
import type { FoundView } from '../../shared/lists.ts';
import { t } from '../../shared/text/index.ts';
import { Button } from '../controls/Button.tsx';
import { Callout } from '../controls/Callout.tsx';
import { act } from '../state/actions.ts';
import { goTo } from '../state/navigation.ts';
import { useAnswer } from '../state/requests.ts';
import type { ListModel } from './list-model.ts';

interface Props {
  view: FoundView;
  accountId: number | null;
  list: ListModel;
}

/** Moves a list of the first look in one step: the ticked messages, or with none ticked all of them. */
export function AcceptFound({ view, accountId, list }: Props) {
  const ticks = useStore(list.store, (desk) => desk.ticks);
  const { data: listed = [] } = useAnswer('listIds', { view, accountId });
  const ids = listed.filter((id) => !ticks.size || ticks.has(id));
  const count = ids.length;
  const { mutate, isPending } = useMutation({
    async mutationFn() {
      if (await act('acceptFound', { view, ids })) goTo('summary', { accountId: null });
    },
  });
  const button = (
    <Button look="primary" busy={isPending} onClick={() => mutate()}>
      {t(`summary.${ticks.size ? 'accept-selected' : 'accept'}-${view}`, { count })}
    </Button>
  );
  return (
    <Callout icon={ListChecks} actions={count > 0 && button}>
      {t(`summary.hint-${view}`, { folder: HELD_FOLDER })}
    </Callout>
  );
}
