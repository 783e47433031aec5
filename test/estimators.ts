import * as evofeat from "../src/index.js";

/**
 * One line an estimator. The conformance, awkward-data and saved-model suites run over this table, and find out from
 * the model whether it classifies or transforms. `make` takes no options where the defaults will do.
 */
export const estimators = [{ name: "NearestMean", make: () => new evofeat.NearestMean() }];
