export interface Fold<T> {
  training: T[];
  heldOut: T[];
}

/** Item n is held out of fold n mod `count`. Folds that would hold nothing out are left out. */
export function* folds<T>(items: readonly T[], count: number): Generator<Fold<T>> {
  for (let fold = 0; fold < Math.min(count, items.length); fold++) {
    yield {
      training: items.filter((_, at) => at % count !== fold),
      heldOut: items.filter((_, at) => at % count === fold),
    };
  }
}
