import { autoRegressor } from "./regression.js";
import { series } from "./series.js";
// npm run bench:peers -- DIR [SUITE…]: evofeat beside scikit-learn, scikit-image, aeon, NumPy and praznik, one thread each.

import { runSuites } from "../race.js";
import { autoClassifier } from "./expert.js";
import { cold, extraction } from "./extraction.js";
import { convolutions, gradients } from "./representations.js";
import { cmim, information, jmi, mrmr, sliceSearch } from "./slicing.js";
import { svmSuite } from "./svm.js";

await runSuites({
  auto: autoClassifier,
  regression: autoRegressor,
  series,
  extraction,
  cold,
  gradients,
  convolutions,
  information,
  mrmr,
  jmi,
  cmim,
  "slice-search": sliceSearch,
  svm: svmSuite,
});
