// Free of heavy imports, so that the command line can list these without loading a learner.

export const METHODS = ['default', 'wang-linear', 'wang-rbf', 'xu-bayes', 'xu-c45'] as const;
export type Method = (typeof METHODS)[number];

export interface PaperSettings {
  weighting: 'tf' | 'tf-idf';
  selection: boolean;
  cost: number;
  gamma: number;
  a: number;
  b: number;
  trees: number;
}

export const PAPER_DEFAULTS: PaperSettings = {
  weighting: 'tf-idf',
  selection: true,
  cost: 10,
  gamma: 0.25,
  a: 0.5,
  b: 1,
  trees: 10,
};

/** The settings that each method reads. */
export const SETTINGS_OF: Record<Method, (keyof PaperSettings)[]> = {
  default: [],
  'wang-linear': ['weighting', 'selection', 'cost'],
  'wang-rbf': ['weighting', 'selection', 'cost', 'gamma'],
  'xu-bayes': ['a', 'b'],
  'xu-c45': ['a', 'b', 'trees'],
};
