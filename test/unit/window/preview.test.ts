import { expect, test } from 'vitest';
import { previewOf } from '../../../renderer/review/preview.ts';

test.each([
  ['Parcel Desk Your parcel is late Dear customer', 'Parcel Desk', 'Your parcel is late', 'Dear customer'],
  ['SPRING SALE - Larch | Half price', 'Larch', 'Spring sale', 'Half price'],
  ['青木书店 订单已发货：您好', '青木书店', '订单已发货', '您好'],
  ['Annual figures follow', 'Ann', 'Figures', 'Annual figures follow'],
  ['Ann has shared a file', 'Ann', '', 'Ann has shared a file'],
])('the preview of “%s” does not repeat its row', (snippet, fromName, subject, preview) => {
  expect(previewOf({ snippet, fromName, subject })).toBe(preview);
});
