// The program that extraction.ts starts anew for each cold fit. It reads a split on its input, and prints an Outcome.
import { readFileSync } from "node:fs";
import { deserialize } from "node:v8";
import { accuracy, DEFE } from "../../src/index.js";
import type { Table } from "../tables.js";

const { train, test }: Table["splits"][number] = deserialize(readFileSync(0));
const start = performance.now();
const model = await new DEFE({ preset: "paper" }).fit(train.X, train.y);
const milliseconds = performance.now() - start;
console.log(JSON.stringify({ milliseconds, answer: [accuracy(test.y, model.predict(test.X))] }));
