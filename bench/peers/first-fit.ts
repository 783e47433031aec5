// The program that cold.ts starts anew for each run. It reads a ColdJob on its input, and prints an Outcome.
import { readFileSync } from "node:fs";
import { deserialize } from "node:v8";
import { AutoClassifier, accuracy, DEFE } from "../../src/index.js";
import type { ColdJob } from "./cold.js";

const { method, train, test, imageSize }: ColdJob = deserialize(readFileSync(0));
const start = performance.now();
const estimator = method === "auto" ? new AutoClassifier() : new DEFE({ preset: "paper" });
const model = await estimator.fit(train.X, train.y, { imageSize });
const fitted = performance.now();
const answer = [accuracy(test.y, model.predict(test.X))];
console.log(JSON.stringify({ milliseconds: (method === "auto" ? performance.now() : fitted) - start, answer }));
