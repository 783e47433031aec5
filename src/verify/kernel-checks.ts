import { algebraChecks } from "./algebra-checks.js";
import type { KernelCheck } from "./check.js";
import { choleskyChecks } from "./cholesky-checks.js";
import { columnChecks } from "./column-checks.js";
import { foldChecks } from "./fold-checks.js";
import { mathChecks } from "./math-checks.js";
import { profileChecks } from "./profile-checks.js";
import { prototypeChecks } from "./prototype-checks.js";
import { regressionChecks } from "./regression-checks.js";
import { representationChecks } from "./representation-checks.js";
import { searchChecks } from "./search-checks.js";
import { selectionChecks } from "./selection-checks.js";
import { shapeChecks } from "./shape-checks.js";
import { slicingChecks } from "./slicing-checks.js";
import { sparseChecks } from "./sparse-checks.js";
import { svmChecks } from "./svm-checks.js";

/** Every kernel beside its reference. `verifyKernels` and the property tests both run this list. */
export const kernelChecks: readonly KernelCheck[] = [
  ...algebraChecks,
  ...choleskyChecks,
  ...columnChecks,
  ...foldChecks,
  ...mathChecks,
  ...profileChecks,
  ...prototypeChecks,
  ...regressionChecks,
  ...representationChecks,
  ...searchChecks,
  ...selectionChecks,
  ...shapeChecks,
  ...slicingChecks,
  ...sparseChecks,
  ...svmChecks,
];
