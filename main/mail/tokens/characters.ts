export const KIND = {
  SPACE: 1,
  LETTER: 2,
  DIGIT: 3,
  /** A character of a script written without spaces, which counts as a word by itself. */
  IDEOGRAPH: 4,
  SYMBOL: 5,
  /** Loose accents and invisible characters, which spammers scatter to break words up. */
  IGNORED: 6,
};

const CLASSES: [RegExp, number][] = [
  [/[\p{Default_Ignorable_Code_Point}\u0300-\u036f]/u, KIND.IGNORED],
  [/[\s\p{Cc}]/u, KIND.SPACE],
  [/[0-9]/, KIND.DIGIT],
  [/[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/u, KIND.IDEOGRAPH],
  [/[\p{L}\p{M}\p{N}]/u, KIND.LETTER],
];

const described = new Int32Array(0x10000);

function workOut(code: number): number {
  const character = String.fromCodePoint(code);
  const plain = character.normalize('NFKC').toLowerCase()[0];
  const kind = CLASSES.find(([pattern]) => pattern.test(plain))?.[1] ?? KIND.SYMBOL;
  if (kind === KIND.SPACE) return (kind << 16) | ' '.charCodeAt(0);
  // The low bits tell emoji apart, which share their first code unit.
  const unit = code > 0xffff && kind === KIND.SYMBOL ? code & 0xffff : plain.charCodeAt(0);
  return (kind << 16) | unit;
}

const describedAstral = new Map<number, number>();

/** A character's kind in the high 16 bits, and its plain lower-case form in the low 16. */
export function describe(code: number): number {
  if (code <= 0xffff) return (described[code] ||= workOut(code));
  let description = describedAstral.get(code);
  if (description === undefined) describedAstral.set(code, (description = workOut(code)));
  return description;
}
