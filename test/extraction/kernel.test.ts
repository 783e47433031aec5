import { describe, expect, test } from "vitest";
import { BEFE, DEFE, loadModel } from "../../src/index.js";
import { blobs, score } from "../support/blobs.js";

/** A ring around a cloud: the classes have the same mean. */
function rings(rows) {
  const { unseen, ...known } = blobs({ rows, columns: 3, classes: 2, gap: 0 });
  const moved = ({ X, y }) => ({
    X: X.map((row, at) => row.map((value) => value + (5 * y[at] * value) / Math.hypot(...row))),
    y,
  });
  return { ...moved(known), unseen: moved(unseen) };
}

describe.each([DEFE, BEFE].map((Method) => [Method.name, Method]))('%s with kernel "rbf"', (_, Method) => {
  test("separates classes that no linear feature does, and has no basis", async () => {
    const { X, y, unseen } = rings(120);
    const model = loadModel(JSON.stringify(await new Method({ kernel: "rbf" }).fit(X, y)));
    expect(score(await new Method().fit(X, y), unseen)).toBeLessThan(0.75);
    expect(score(model, unseen)).toBeGreaterThan(0.97);
    expect(() => model.basis()).toThrow(expect.objectContaining({ code: "UNSUPPORTED" }));
    expect(() => model.importance()).toThrow(expect.objectContaining({ code: "UNSUPPORTED" }));
  });
});

test("a tall table is seen through at most 700 landmarks, and its prototypes are still the means of all rows", async () => {
  const { X, y, unseen } = rings(3000);
  const model = await new DEFE({ kernel: "rbf" }).fit(X, y);
  expect(model.toJSON().state.projection.radial.landmarks.columns).toBeLessThanOrEqual(700);
  expect(score(model, unseen)).toBeGreaterThan(0.97);
  const [own, again] = [model, model.withClasses(X, y)].map((one) => one.distances(unseen.X));
  expect(own.clone().sub(again).abs().max()).toBeLessThan(1e-6 * own.max());
});
