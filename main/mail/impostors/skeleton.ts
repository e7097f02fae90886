import unicodeConfusables from 'unhomoglyph/data.json' with { type: 'json' };

const CONFUSABLES: Record<string, string | undefined> = unicodeConfusables;
const ASCII_TWINS: Record<string, string> = { 0: 'o', 1: 'l', i: 'l', 3: 'e', 5: 's', rn: 'm', vv: 'w' };

/** Some small letters pass for Latin ones only by their capitals, as Cyrillic `м` does. */
function twinOf(character: string): string {
  const twins = [CONFUSABLES[character], CONFUSABLES[character.toUpperCase()]];
  return twins.find((twin) => twin && /^\w+$/.test(twin)) ?? twins[0] ?? character;
}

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
