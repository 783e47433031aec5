// npm run bench:peers -- DIR [SUITE…]: evofeat beside scikit-learn, NumPy and praznik, one thread each.
import { runSuites } from "../race.js";

await runSuites({});
