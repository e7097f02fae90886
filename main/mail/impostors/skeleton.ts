import { remembered } from '../../../shared/remembered.ts';
import { unhomoglyph } from './confusables.cjs';

const ASCII_TWINS: Record<string, string> = { 0: 'o', 1: 'l', i: 'l', 3: 'e', 5: 's', rn: 'm', vv: 'w' };

/** What Unicode lists for one character. Some capitals, such as that of `ß`, are several. */
function confusableOf(character: string): string | undefined {
  const twin = [...character].length === 1 ? unhomoglyph(character) : character;
  return twin === character ? undefined : twin;
}

/** Some small letters pass for Latin ones only by their capitals, as Cyrillic `м` does. */
function findTwin(character: string): string {
  const twins = [character, character.toUpperCase()].map(confusableOf);
  return twins.find((twin) => twin && /^\w+$/.test(twin)) ?? twins[0] ?? character;
}

/** unhomoglyph tries thousands of alternatives for a character, so each is asked for once. */
const twinOf = remembered(findTwin, Infinity);

/** Lower case without accents, and with Latin letters for whatever Unicode lists as passing for them. */
export function latinised(text: string): string {
  return text
    .normalize('NFKD')
    .replace(/[\p{M}\p{Default_Ignorable_Code_Point}]/gu, '')
    .replace(/(?![\0-\x7f\p{Script=Han}])\p{L}/gu, twinOf)
    .toLowerCase();
}

/** What a word looks like at a glance. */
export function skeletonOf(word: string): string {
  return latinised(word).replace(/[0135i]|rn|vv|-/g, (twin) => ASCII_TWINS[twin] ?? '');
}
