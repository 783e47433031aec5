import { expect } from "vitest";
import { readTable } from "../../bench/tables.js";
import { BEFE, DEFE } from "../../src/index.js";
import { verifyModel } from "../../src/verify/index.js";
import { score } from "../support/blobs.js";
import { sharedData, testWithData } from "../support/shared-data.js";

async function meanAccuracy(estimator, name, splits) {
  let total = 0;
  for (const { train, test } of readTable(sharedData, name).splits.slice(0, splits)) {
    total += score(await estimator.fit(train.X, train.y), test);
  }
  return (100 * total) / splits;
}

for (const [Method, name, least] of [
  [DEFE, "orl", 89],
  [DEFE, "yale", 86],
  [BEFE, "orl", 89.5],
  [BEFE, "yale", 87],
]) {
  testWithData(`${Method.name} with the paper preset reaches ${least}% on ${name}`, async () => {
    expect(await meanAccuracy(new Method({ preset: "paper", space: "null-within" }), name, 5)).toBeGreaterThanOrEqual(
      least,
    );
  });
}

testWithData("default DEFE averages 92% on the eight tables", async () => {
  let total = 0;
  for (const name of ["orl", "yale", "ar10", "tox171", "colon", "prostate", "coil20", "isolet"]) {
    total += await meanAccuracy(new DEFE(), name, 10);
  }
  expect(total / 8).toBeGreaterThanOrEqual(92);
});

testWithData("models of yale, which has identical rows, agree with the references", async () => {
  const { X, y } = readTable(sharedData, "yale").splits[0].train;
  for (const options of [{ preset: "paper" }, {}, { components: 2 }]) {
    const { checks } = await verifyModel(await new DEFE(options).fit(X, y), X, y);
    expect(checks.filter(({ ok }) => !ok)).toEqual([]);
  }
});

testWithData("default DEFE finds the faint differences between spectra of coffee", async () => {
  expect(await meanAccuracy(new DEFE(), "../suite/coffee", 5)).toBeGreaterThanOrEqual(92);
});
