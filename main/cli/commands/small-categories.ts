import { ENOUGH_CATEGORY_EXAMPLES } from '../../../shared/kinds.ts';
import type { Engine } from '../../engine/engine.ts';
import { note } from '../output.ts';
import { counted } from '../session.ts';

export async function noteSmallCategories(
  engine: Engine,
  { id, address }: { id: number; address: string },
): Promise<void> {
  for (const { path, examples } of await engine.requests.folders({ accountId: id })) {
    if (examples !== null && examples < ENOUGH_CATEGORY_EXAMPLES)
      note(
        `${address}: ${path} has ${counted(examples, 'example')}, which is too few. Put ${ENOUGH_CATEGORY_EXAMPLES - examples} more in it, so that its mail can be recognised.`,
      );
  }
}
