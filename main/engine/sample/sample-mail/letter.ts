/** A made-up message. In any field, `{a|b|c}` gives one wording for each variant of it. */
export interface Letter {
  from: string;
  subject: string;
  /** Paragraphs, one a line. `{you}` is the reader's name. */
  text: string;
  /** Makes it an HTML message with a banner in this colour and a button. */
  design?: { colour: string; button: string };
  /** Where the button leads, if not to the sender's own site. */
  link?: string;
  isList?: boolean;
  /** The address of the discussion list that it was written to. */
  discussedAt?: string;
  attachment?: string;
  /** What the receiving server found. It is a pass unless given. */
  authentication?: 'fail' | 'none';
}

const CHOICE = /\{([^{}]*\|[^{}]*)\}/g;

function variantsOf(letter: Letter): Letter[] {
  const template = JSON.stringify(letter);
  const count = Math.max(
    1,
    ...[...template.matchAll(CHOICE)].map(([, choices]) => choices.split('|').length),
  );
  return Array.from({ length: count }, (_, variant) => {
    const chosen = template.replace(CHOICE, (_, list: string) => {
      const choices = list.split('|');
      return choices[variant % choices.length];
    });
    return JSON.parse(chosen) as Letter;
  });
}

/** Every variant of every letter, all first variants first, so that a stretch of the list is varied. */
export function allVariants(letters: Letter[]): Letter[] {
  return letters
    .flatMap((letter) => variantsOf(letter).map((variant, round) => ({ variant, round })))
    .sort((a, b) => a.round - b.round)
    .map(({ variant }) => variant);
}
