// npm run bench:peers -- DIR [SUITE…]: evofeat beside scikit-learn, NumPy and praznik, one thread each.
import { runSuites } from "../race.js";
import { svmSuite } from "./svm.js";

await runSuites({ svm: svmSuite });
