import { describe, expect, test } from "vitest";
import { BEFE, DEFE, DirectLDA, EvolutionaryPursuit, loadModel, NearestMean, ShrinkageLDA } from "../../src/index.js";
import { blobs, score } from "../support/blobs.js";

const { X, y, unseen } = blobs({ rows: 120, columns: 50, classes: 12, gap: 1.5 });
const where = (data, keep) => ({ X: data.X.filter((_, row) => keep(data.y[row])), y: data.y.filter(keep) });
const isKnown = (label) => label !== 3 && label !== 11;
const [known, newcomers] = [where({ X, y }, isKnown), where({ X, y }, (label) => !isKnown(label))];

describe.each(
  [DEFE, BEFE, EvolutionaryPursuit, DirectLDA, ShrinkageLDA, NearestMean].map((Method) => [Method.name, Method]),
)("%s", (_, Method) => {
  const fitted = new Method(Method === EvolutionaryPursuit ? { components: 9, generations: 20 } : {}).fit(
    known.X,
    known.y,
  );

  test("gives null for a row that is farther than maxDistance from its class", async () => {
    const model = await fitted;
    const nearest = (rows) => model.distances(rows).min("row");
    const [friends, strangers] = [where(unseen, isKnown), newcomers];
    const maxDistance = nearest(friends.X).sort((a, b) => a - b)[Math.floor(0.9 * friends.X.length)];
    const expected = model
      .predict(friends.X)
      .map((label, row) => (nearest([friends.X[row]])[0] > maxDistance ? null : label));
    expect(model.predict(friends.X, { maxDistance })).toEqual(expected);
    expect(model.predict(strangers.X, { maxDistance }).filter((label) => label === null).length).toBeGreaterThan(15);
  });

  test("enrols and removes classes without changing itself or its features", async () => {
    const model = await fitted;
    const larger = loadModel(JSON.stringify(model.withClasses(newcomers.X, newcomers.y)));
    expect([model.classes.length, larger.classes]).toEqual([10, [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11]]);
    expect(score(larger, unseen)).toBeGreaterThan(0.9);
    expect(larger.withoutClasses([11, 3]).toJSON().state).toEqual(model.toJSON().state);
  });

  test("replaces the prototype of a class that it knew", async () => {
    const model = (await fitted).withClasses([newcomers.X[0]], [5]);
    expect(model.distances([newcomers.X[0]]).get(0, model.classes.indexOf(5))).toBeCloseTo(0, 6);
  });

  test("refuses labels that do not fit", async () => {
    const model = await fitted;
    expect(() => model.withClasses([X[0]], ["new"])).toThrow(/the model's are numbers/);
    expect(() => model.withoutClasses([3])).toThrow(/no class 3/);
    expect(() => model.withoutClasses(model.classes)).toThrow(/every class/);
    expect(() => model.predict(X, { maxdistance: 1 })).toThrow(/no option "maxdistance"/);
  });
});
