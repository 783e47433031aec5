import { expect, test } from "vitest";
import { AutoClassifier, accuracy, DEFE } from "../../src/index.js";
import { verifyModel } from "../../src/verify/index.js";
import { blobs } from "../support/blobs.js";

const wide = blobs({ rows: 45, columns: 60, classes: 3, gap: 0.5 });
const tall = blobs({ rows: 90, columns: 2, classes: 3, gap: 1 });
const failures = async (model, X, y) => (await verifyModel(model, X, y)).checks.filter(({ ok }) => !ok);

test.each([
  ["wide rows", wide.X, wide.y],
  ["repeated rows", [...wide.X, ...wide.X.slice(0, 20)], [...wide.y, ...wide.y.slice(0, 20)]],
  ["two columns", tall.X, tall.y],
  ["a column that is the sum of the others", tall.X.map(([a, b]) => [a, b, a + b]), tall.y],
])("the references give the same members, on %s", async (_, X, y) => {
  const { members } = await new AutoClassifier({ representations: ["raw", "roots"] }).fit(X, y);
  expect(members.length).toBeGreaterThan(1);
  for (const { model } of members) expect(await failures(model, X, y)).toEqual([]);
});

test("on a long, wide table a member chooses its shrinkage from all rows, and rejects as DEFE does", async () => {
  const { X, y, unseen } = blobs({ rows: 1300, columns: 560, classes: 4, gap: 0.15 });
  const [{ model }] = (await new AutoClassifier({ representations: ["raw"], maxMembers: 1 }).fit(X, y)).members;
  const same = await new DEFE(model.options).fit(X, y);
  const gap = (read) => read(same).sub(read(model)).abs().max();
  expect(gap((one) => one.distances(unseen.X))).toBeLessThan(1e-6);
  expect(gap((one) => one.predictProba(unseen.X))).toBeLessThan(1e-6);
  expect(model.predict(unseen.X, { reject: 0.1 })).toEqual(same.predict(unseen.X, { reject: 0.1 }));

  const own = await new DEFE({ scaling: "none", kernel: model.options.kernel, evolve: false }).fit(X, y);
  const score = (one) => accuracy(unseen.y, one.predict(unseen.X));
  expect(score(model)).toBeGreaterThan(score(own) - 0.01);
});

test("plain arrays and typed arrays give the same model", async () => {
  const fit = async (X) => JSON.stringify(await new AutoClassifier().fit(X, wide.y));
  expect(await fit(wide.X.map((row) => Float64Array.from(row)))).toBe(await fit(wide.X.map((row) => [...row])));
});

test("asking the heaviest members first changes no label", async () => {
  const { X, y, unseen } = blobs({ rows: 150, columns: 60, classes: 5, gap: 0.25 });
  const model = await new AutoClassifier().fit(X, y);
  const rows = [...unseen.X, ...X, ...X.map((row, at) => row.map((cell, j) => (cell + X[(at + 1) % 150][j]) / 2))];
  const mostProbable = model
    .predictProba(rows)
    .to2DArray()
    .map((line) => model.classes[line.indexOf(Math.max(...line))]);
  expect(model.members.length).toBeGreaterThan(2);
  expect(model.predict(rows)).toEqual(mostProbable);
});
