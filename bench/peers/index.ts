// npm run bench:peers -- DIR [SUITE…]: evofeat beside scikit-learn, NumPy and praznik, one thread each.

import { runSuites } from "../race.js";
import { extraction } from "./extraction.js";
import { information, mrmr, sliceSearch } from "./slicing.js";
import { svmSuite } from "./svm.js";

await runSuites({ extraction, information, mrmr, "slice-search": sliceSearch, svm: svmSuite });
