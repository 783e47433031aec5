interface Choice {
  readonly name: string;
  readonly about: string;
  /** A pipeline's steps, by the names that the registry and the command know. */
  readonly steps: readonly { readonly method: string; readonly options?: object }[];
  readonly checked?: boolean;
  /** Whether it predicts a number, and not a class. */
  readonly numbers?: boolean;
}

/** The page's menu of presets. */
export const choices: readonly Choice[] = [
  {
    name: "AutoClassifier",
    about: "Tries several views of the data, and weights the best",
    steps: [{ method: "auto-classifier" }],
    checked: true,
  },
  { name: "DEFE", about: "A discriminant subspace, tuned to the data", steps: [{ method: "defe" }] },
  { name: "BEFE", about: "Nine DEFE models, fitted on resampled data", steps: [{ method: "befe" }], checked: true },
  {
    name: "BEFE (paper)",
    about: "The genetic search as published",
    steps: [{ method: "befe", options: { preset: "paper" } }],
  },
  {
    name: "Ten columns",
    about: "Picks a panel of ten, and classifies by it alone",
    steps: [{ method: "forward-selection", options: { count: 10 } }, { method: "defe" }],
  },
  {
    name: "Slice-Aggregate",
    about: "Evolves groups of columns; slower on wide data",
    steps: [{ method: "slice-aggregate" }],
  },
  { name: "Shrinkage LDA", about: "The usual linear baseline", steps: [{ method: "shrinkage-lda" }], checked: true },
  { name: "SVM", about: "A linear support vector machine", steps: [{ method: "svm" }] },
  { name: "Naive Bayes", about: "Takes each column by itself", steps: [{ method: "naive-bayes" }] },
  { name: "Nearest mean", about: "The simplest baseline", steps: [{ method: "nearest-mean" }], checked: true },
  {
    name: "AutoRegressor",
    about: "Tries several views of the data, and weights the best",
    steps: [{ method: "auto-regressor" }],
    checked: true,
    numbers: true,
  },
  {
    name: "PLS",
    about: "Partial least squares, the usual calibration",
    steps: [{ method: "pls" }],
    checked: true,
    numbers: true,
  },
  { name: "Ridge", about: "The simplest baseline", steps: [{ method: "ridge" }], checked: true, numbers: true },
  {
    name: "A few bands",
    about: "Evolves runs of columns, and predicts from them alone",
    steps: [{ method: "band-selection" }, { method: "ridge" }],
    numbers: true,
  },
];
