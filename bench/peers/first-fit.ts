// The program that cold.ts starts anew for each run. It reads a ColdJob on its input, and prints an Outcome.
import { readFileSync } from "node:fs";
import { deserialize } from "node:v8";
import { AutoClassifier, AutoRegressor, accuracy, DEFE, r2 } from "../../src/index.js";
import type { ColdJob } from "./cold.js";

const { method, train, test, imageSize, series }: ColdJob = deserialize(readFileSync(0));
const start = performance.now();
const MAKERS = {
  auto: () => new AutoClassifier(),
  regressor: () => new AutoRegressor(),
  paper: () => new DEFE({ preset: "paper" }),
};
const estimator = MAKERS[method]();
const model = await estimator.fit(train.X, train.y, { imageSize, series });
const fitted = performance.now();
const answer = [(method === "regressor" ? r2 : accuracy)(test.y, model.predict(test.X))];
console.log(JSON.stringify({ milliseconds: (method === "paper" ? fitted : performance.now()) - start, answer }));
