export const SPACE = 1;
export const LETTER = 2;
export const DIGIT = 3;
/** A character of a script written without spaces, which counts as a word by itself. */
export const IDEOGRAPH = 4;
export const SYMBOL = 5;
/** Accents and invisible characters, which spammers scatter to break words up. */
export const IGNORED = 6;

const CLASSES: [RegExp, number][] = [
  [/[\p{Default_Ignorable_Code_Point}\u0300-\u036f]/u, IGNORED],
  [/[\s\p{Cc}]/u, SPACE],
  [/[0-9]/, DIGIT],
  [/[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/u, IDEOGRAPH],
  [/[\p{L}\p{M}\p{N}]/u, LETTER],
];

const described = new Int32Array(0x10000);

function work(code: number): number {
  const character = String.fromCodePoint(code);
  const plain = character.normalize('NFKC').toLowerCase()[0];
  const kind = CLASSES.find(([pattern]) => pattern.test(plain))?.[1] ?? SYMBOL;
  // The low bits tell emoji apart, which share their first code unit.
  const unit = code > 0xffff && kind === SYMBOL ? code & 0xffff : plain.charCodeAt(0);
  return (kind << 16) | unit;
}

const describedAstral = new Map<number, number>();

/** A character's class in the high 16 bits, and its plain lower-case form in the low 16. */
export function describe(code: number): number {
  if (code <= 0xffff) return (described[code] ||= work(code));
  let description = describedAstral.get(code);
  if (description === undefined) describedAstral.set(code, (description = work(code)));
  return description;
}
