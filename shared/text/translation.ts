/** A catalogue with every key of the English one, except singular forms, which Chinese does not have. */
export type Translation<English> = {
  [Section in keyof English]: Record<Exclude<keyof English[Section], `${string}_one`>, string>;
};
