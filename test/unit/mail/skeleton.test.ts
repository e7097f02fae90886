import { expect, test } from 'vitest';
import { latinised, skeletonOf } from '../../../main/mail/impostors/skeleton.ts';

test.each([
  ['pаypаl', 'paypal'],
  ['Ηοме', 'home'],
  ['𝐁ánk', 'bank'],
  ['Straße', 'straße'],
  ['modem 10', 'modem 10'],
  ['王一二', '王一二'],
])('%s is read as %s, at first and again', (text, latin) => {
  expect([latinised(text), latinised(text)]).toEqual([latin, latin]);
});

test('words that look alike share a skeleton', () => {
  expect(skeletonOf('rn1cr0-ѕoft')).toBe(skeletonOf('Microsoft'));
  expect(skeletonOf('Macrosoft')).not.toBe(skeletonOf('Microsoft'));
});
