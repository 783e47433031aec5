import { describe, expect, test } from "vitest";
import { BEFE, DEFE, DirectLDA, EvolutionaryPursuit, NearestMean, ShrinkageLDA } from "../../src/index.js";
import { blobs, score } from "../support/blobs.js";

/** Standard normal noise, changed cell by cell. */
function dataOf(shape, cell) {
  const { unseen, ...known } = blobs({ ...shape, gap: 0 });
  return [known, unseen].map(({ X, y }) => ({
    X: X.map((row, at) => row.map((noise, column) => cell(noise, column, y[at]))),
    y,
  }));
}

/** Accuracy on unseen rows, and the mean probability of the answers given. */
async function outcome(estimator, [known, unseen]) {
  const model = await estimator.fit(known.X, known.y);
  const sure = model.predictProba(unseen.X).max("row");
  return { right: score(model, unseen), sure: sure.reduce((a, b) => a + b) / sure.length };
}

const named = (...methods) => methods.map((Method) => [Method.name, Method]);

describe.each(named(DEFE, BEFE, ShrinkageLDA, NearestMean, DirectLDA, EvolutionaryPursuit))("%s", (_, Method) => {
  test.each([
    { rows: 2000, columns: 2, classes: 2 },
    { rows: 60, columns: 2000, classes: 2 },
  ])("is unsure on $rows × $columns of noise", async (shape) => {
    expect(
      (
        await outcome(
          new Method(),
          dataOf(shape, (noise) => noise),
        )
      ).sure,
    ).toBeLessThan(0.65);
  });
});

describe.each(named(DEFE, BEFE, ShrinkageLDA))("%s", (_, Method) => {
  test("finds the class in a column of small units beside one of large", async () => {
    const data = dataOf({ rows: 200, columns: 2, classes: 2 }, (noise, column, own) =>
      column === 0 ? 5e4 + 100 * noise : 0.5 + (noise + 5 * own) / 10,
    );
    expect((await outcome(new Method(), data)).right).toBeGreaterThan(0.97);
  });

  test("is sure of two close classes although a third is far away", async () => {
    const data = dataOf(
      { rows: 300, columns: 2 },
      (noise, column, own) => noise + (column === 0 ? [0, 6, 200][own] : 0),
    );
    expect(await outcome(new Method(), data)).toSatisfy(({ right, sure }) => right > 0.97 && sure > 0.95);
  });

  test("parts two close classes in wide data although a third is far away", async () => {
    const data = dataOf(
      { rows: 90, columns: 200 },
      (noise, column, own) => noise + (column < 20 ? [0, 1.5, 50][own] : 0),
    );
    expect((await outcome(new Method(), data)).right).toBeGreaterThan(0.97);
  });
});

test("DEFE's scaling copes with units a million times apart", async () => {
  const data = dataOf({ rows: 200, columns: 9, classes: 2 }, (noise, column, own) =>
    column > 0 ? 1e4 * noise : (noise + 5 * own) / 100,
  );
  expect((await outcome(new DEFE(), data)).right).toBeGreaterThan(0.97);
});
