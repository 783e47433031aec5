// npm run bench:peers -- DIR [SUITE…]: evofeat beside scikit-learn, NumPy and praznik, one thread each.

import { runSuites } from "../race.js";
import { extraction } from "./extraction.js";
import { svmSuite } from "./svm.js";

await runSuites({ extraction, svm: svmSuite });
