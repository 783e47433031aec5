import { test } from "vitest";
import { hasTrait } from "../../src/registry.js";

const PAPER = ["DEFE, paper", "BEFE, paper", "EvolutionaryPursuit"];
const ALONG_ROWS = [
  "Normalize",
  "Normalize, rank",
  "SavitzkyGolay",
  "Convolutions",
  "Gradients",
  "SeriesFeatures",
  "PictureFeatures",
];

/** The rows of the suites that some estimators are not held to: by row, each reason with the names that it covers. */
const exceptions = {
  "largest probability": {
    "a vote counts members, and the probabilities are their mean": ["BEFE, paper"],
    "Pareto aggregation ranks the rows of a call": ["SliceAggregate, PEA"],
  },
  "one row": { "it starts from one row of one class": ["OnlineLDA"] },
  "own distances": { "it keeps no profile, and judges rows by distances in which every column counts": ["OnlineLDA"] },
  "few columns": { "it reads a row as a whole, which needs many columns": ALONG_ROWS },
  "three rows": { "three rows cannot show that it beats their mean": ["AutoRegressor"] },
  "constant column": { "it reads a row as a whole": ALONG_ROWS, "it refuses a value below its offset": ["Log"] },
  "any units": { "its offset is in the data's units": ["Log"] },
  "small units": { "it is for embeddings, whose columns share one scale": ["OnlineLDA"] },
  "wild cell": {
    "it follows its paper": PAPER,
    "it gives its formula's values, whatever the cell": ["PCA", "Log", ...ALONG_ROWS],
  },
  "small class": { "five rows are too few to select columns by": ["Pipeline, selecting"] },
};

function reasonFor(name, row) {
  return Object.entries(exceptions[row]).find(([, names]) => names.includes(name))?.[0];
}

export function isExcepted(name, row) {
  return reasonFor(name, row) !== undefined;
}

/** Gives `test` for rows that the estimator is held to, and otherwise `test.skip`. */
export function exceptionsFor(name) {
  return (...rows) => test.skipIf(rows.some((row) => isExcepted(name, row)));
}

/** The composites in the table of estimators all end in a classifier, or else read numbers. */
export function classifies({ method, readsNumbers }) {
  return hasTrait(method, "classifies") || (hasTrait(method, "composite") && !readsNumbers);
}

export function regresses({ method, readsNumbers }) {
  return hasTrait(method, "regresses") || (hasTrait(method, "composite") && readsNumbers);
}

/** A regressor of the numbers 0 to `last` as a classifier. Any other model stays as it is. */
export function rounding(model, last) {
  if (!("predictInterval" in model)) return model;
  return { predict: (rows) => model.predict(rows).map((value) => Math.min(last, Math.max(0, Math.round(value)))) };
}
