import { expect } from "vitest";
import { meanAccuracy } from "../../bench/mean-accuracy.js";
import { readSuite } from "../../bench/tables.js";
import { AutoClassifier } from "../../src/index.js";
import { sharedData, testWithData } from "../support/shared-data.js";

testWithData(
  "told only the channels, AutoClassifier averages 88 on the archives' series",
  async () => {
    const scores = [];
    for (const table of readSuite(sharedData, [], "series"))
      scores.push(await meanAccuracy(new AutoClassifier(), table));
    expect(scores.reduce((a, b) => a + b) / scores.length).toBeGreaterThanOrEqual(0.88);
  },
  300_000,
);

testWithData("untold, it finds ShapeletSim's series", async () => {
  const [table] = readSuite(sharedData, ["ShapeletSim"], "series");
  expect(await meanAccuracy(new AutoClassifier(), { ...table, channels: undefined })).toBeGreaterThanOrEqual(0.9);
});

testWithData(
  "cifar in colour reaches 45.5",
  async () => {
    const [table] = readSuite(sharedData, [], "colour");
    expect(await meanAccuracy(new AutoClassifier(), table)).toBeGreaterThanOrEqual(0.455);
  },
  200_000,
);
