import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { advance, EMPTY_DESK } from '../../../renderer/review/desk.ts';
import { rowAt, shiftOfRows } from '../../../renderer/review/stretch.ts';

const stretch = (ids, offset = 0) => ({
  offset,
  total: offset + ids.length,
  rows: ids.map((id) => ({ id, ids: [id] })),
});

test('after any removal the cursor is on its own row, or the next one left, or else the last', async () => {
  const ids = [...Array(12).keys()];
  const property = fc.property(fc.nat(11), fc.subarray(ids), (place, gone) => {
    const desk = advance({ ...EMPTY_DESK, list: stretch(ids) }, { type: 'moved', index: place });
    const { list, open } = advance(desk, { type: 'decided', ids: gone, leave: true });
    const left = ids.filter((id) => !gone.includes(id));
    expect(list.total).toBe(left.length);
    expect(open?.row.id).toBe(left.find((id) => id >= place) ?? left.at(-1));
    if (open) expect(rowAt(list, open.index)).toBe(open.row);
  });
  await fc.assert(property, { seed: 1 });
});

test('the view follows the bulk of its rows, not one that jumped', () => {
  const visible = { first: 50, last: 53 };
  const before = stretch([1, 2, 3, 4, 5, 6], 50);
  expect(shiftOfRows(before, stretch([8, 9, 1, 2, 3, 4], 50), visible)).toBe(2);
  expect(shiftOfRows(before, stretch([2, 3, 4, 5, 6, 1], 50), visible)).toBe(-1);
  expect(shiftOfRows(before, stretch([7, 8, 9], 50), visible)).toBeNull();
});
