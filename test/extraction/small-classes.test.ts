import { describe, expect, test } from "vitest";
import { BEFE, DEFE, DirectLDA, loadModel, NearestMean, ShrinkageLDA } from "../../src/index.js";
import { fromBase64 } from "../../src/saved/base64.js";
import { checksum } from "../../src/saved/save.js";
import { verifyModel } from "../../src/verify/index.js";
import { blobs, score } from "../support/blobs.js";

const EQUAL = { priors: "equal" };
const noise = blobs({ rows: 64, columns: 800, gap: 0 });
const shifted = (X, y) => ({ X: X.map((row, at) => row.map((value, j) => value + (j < 80 ? 0.7 * y[at] : 0))), y });
const known = shifted(
  noise.X,
  noise.y.map((_, row) => Number(row < 4)),
);
const unseen = shifted(
  noise.unseen.X,
  noise.unseen.y.map((_, row) => row % 2),
);

describe.each([DEFE, BEFE, ShrinkageLDA, DirectLDA, NearestMean].map((Method) => [Method.name, Method]))(
  "%s",
  (_, Method) => {
    test("at equal priors finds a class of 4 rows beside one of 60, which the nearest mean alone mostly misses", async () => {
      const model = loadModel(JSON.stringify(await new Method().fit(known.X, known.y)));
      const nearest = model
        .distances(unseen.X)
        .to2DArray()
        .map(([large, small]) => Number(small < large));
      expect(score({ predict: () => nearest }, unseen)).toBeLessThan(0.7);
      expect(score(model, unseen, EQUAL)).toBeGreaterThan(0.75);

      const third = unseen.X.slice(0, 20).map((row) => row.map((value, j) => value + (j < 80 ? 5 : 0)));
      const larger = model.withClasses(
        third,
        third.map(() => -1),
      );
      expect(score(larger, unseen, EQUAL)).toBeGreaterThan(0.75);
      expect(larger.withoutClasses([-1]).predict(unseen.X)).toEqual(model.predict(unseen.X));
    });

    test("gives classes of equal size no offsets", async () => {
      const { X, y } = blobs();
      const { state } = (await new Method().fit(X, y)).toJSON();
      for (const { rule } of state.members ?? [state])
        expect(fromBase64(rule.head.offsets.base64).some(Boolean)).toBe(false);
    });
  },
);

test("verifyModel agrees with the offsets of a mildly unbalanced table", async () => {
  const [X, y] = [known.X.slice(0, 14), known.y.slice(0, 14)];
  expect((await verifyModel(await new DEFE({ scaling: "none" }).fit(X, y), X, y)).ok).toBe(true);
});

test("verifyModel works the offsets and the temperature out again, and finds either one wrong", async () => {
  const [X, y] = [known.X.slice(0, 30).map((row) => row.slice(0, 200)), known.y.slice(0, 30)];
  const model = await new DEFE({ scaling: "standard" }).fit(X, y);
  const failed = async (one) => (await verifyModel(one, X, y)).checks.filter(({ ok }) => !ok).map(({ name }) => name);
  const altered = (change) => {
    const { checksum: _, ...saved } = structuredClone(model.toJSON());
    change(saved.state.rule.head);
    return loadModel({ ...saved, checksum: checksum(saved) });
  };
  expect(await failed(model)).toEqual([]);
  expect(await failed(altered((head) => Object.assign(head, { offsets: null })))).toEqual(["class offsets"]);
  expect(
    await failed(altered((head) => Object.assign(head, { inverseTemperature: head.inverseTemperature / 30 }))),
  ).toEqual(["temperature"]);
});
