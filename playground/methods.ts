interface Choice {
  readonly name: string;
  readonly about: string;
  /** As the registry and the command know it. */
  readonly method: string;
  readonly options?: object;
  readonly checked?: boolean;
}

export const choices: readonly Choice[] = [
  { name: "DEFE", about: "A discriminant subspace, tuned to the data", method: "defe", checked: true },
  { name: "BEFE", about: "Nine DEFE models, fitted on resampled data", method: "befe", checked: true },
  { name: "BEFE (paper)", about: "The genetic search as published", method: "befe", options: { preset: "paper" } },
  {
    name: "Slice-Aggregate",
    about: "Evolves groups of columns; slower on wide data",
    method: "slice-aggregate",
  },
  { name: "Shrinkage LDA", about: "The usual linear baseline", method: "shrinkage-lda", checked: true },
  { name: "SVM", about: "A linear support vector machine", method: "svm" },
  { name: "Naive Bayes", about: "Takes each column by itself", method: "naive-bayes" },
  { name: "Nearest mean", about: "The simplest baseline", method: "nearest-mean", checked: true },
];
