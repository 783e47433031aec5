// npm run bench -- [DIR] [SUITE…]: Wasm beside the ml-matrix reference and careful JS. Without DIR the data is random.
import { algebra, fits, search } from "./extraction.js";
import { growth, seriesGrowth } from "./growth.js";
import { onlineSuite } from "./online.js";
import { peak } from "./peak.js";
import { prediction } from "./prediction.js";
import { runSuites } from "./race.js";
import { sizes, start } from "./sizes.js";
import { slicing, wideSlicing } from "./slicing.js";
import { svmRowsSuite, svmSuite } from "./svm.js";
import { workersSuite } from "./workers.js";

await runSuites({
  algebra,
  search,
  fits,
  prediction,
  growth,
  "series-growth": seriesGrowth,
  peak,
  sizes,
  start,
  slicing,
  "wide-slicing": wideSlicing,
  svm: svmSuite,
  "svm-rows": svmRowsSuite,
  online: onlineSuite,
  workers: workersSuite,
});
