// npm run bench -- [DIR] [SUITE…]: Wasm beside the ml-matrix reference and careful JS. Without DIR the data is random.
import { runSuites } from "./race.js";

await runSuites({});
