// npm run bench -- [DIR] [SUITE…]: Wasm beside the ml-matrix reference and careful JS. Without DIR the data is random.
import { runSuites } from "./race.js";
import { svmSuite } from "./svm.js";
import { workersSuite } from "./workers.js";

await runSuites({ svm: svmSuite, workers: workersSuite });
