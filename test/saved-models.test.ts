import { readdirSync, readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { EvofeatError, loadModel, NearestMean } from "../src/index.js";
import { methods } from "../src/registry.js";
import { checksum, encode, FORMAT_VERSION, saveModel } from "../src/saved/save.js";
import { answersOf } from "./support/answers.js";
import { arraysIn } from "./support/saved-arrays.js";

const versions = readdirSync("test/saved");
const kept = versions.flatMap((version) =>
  readdirSync(`test/saved/${version}`).map((name) => ({
    file: `${version}/${name}`,
    ...JSON.parse(readFileSync(`test/saved/${version}/${name}`, "utf8")),
  })),
);

/** Gives a tampered model and those inside it valid checksums, so that the checks behind the checksum are reached. */
function reseal(value) {
  if (typeof value !== "object" || value === null) return value;
  for (const part of Object.values(value)) reseal(part);
  const { checksum: old, ...contents } = value;
  return old === undefined ? value : Object.assign(value, { checksum: checksum(contents) });
}

function placesIn(value) {
  if (typeof value !== "object" || value === null) return [];
  return Object.keys(value).flatMap((key) => [[value, key], ...placesIn(value[key])]);
}

test("a model of every method is kept, in the folder of its version", () => {
  expect(new Set(kept.map(({ model }) => model.method))).toEqual(new Set(Object.keys(methods)));
  for (const { file, model } of kept) expect(file).toMatch(`v${model.version}/`);
});

describe.each(kept)("$file", ({ model, rows, answers }) => {
  test("loads whole, and answers as it did when it was saved", () => {
    const loaded = loadModel(JSON.stringify(model, null, 2));
    expect(answersOf(loaded, rows)).toEqual(answers);
    const again = loaded.toJSON();
    if (model.version === FORMAT_VERSION) expect(again).toEqual(model);
    const { state, checksum, version, ...facts } = model;
    expect(again).toMatchObject({ ...facts, version: FORMAT_VERSION });
    expect(answersOf(loadModel(again), rows)).toEqual(answers);
    expect(loadModel(again).toJSON()).toEqual(again);
  });

  test("loses none of its arrays when it is saved again", () => {
    // Those rows gave the head by a rule that is no longer the library's, so verifyModel has no use for them.
    const dropped = placesIn(model).flatMap(([holder, key]) => (key === "calibratedOn" ? arraysIn(holder[key]) : []));
    expect([...arraysIn(loadModel(model).toJSON()), ...dropped]).toEqual(expect.arrayContaining(arraysIn(model)));
  });

  if ("withClasses" in loadModel(model))
    test("keeps its distances through withClasses, also when saved again", () => {
      const loaded = loadModel(model);
      const grown = loadModel(JSON.stringify(loaded.withClasses(rows, ["yew", "yew", "yew"])));
      expect(grown.classes).toEqual([...loaded.classes, "yew"]);
      const known = grown
        .distances(rows)
        .to2DArray()
        .map((row) => row.slice(0, -1));
      expect(known).toEqual(loaded.distances(rows).to2DArray());
      expect(answersOf(grown.withoutClasses(["yew"]), rows)).toEqual(answers);
    });

  if (model.version === 1) {
    test("has no warnings, rejection or importance, and leaves the methods that it lacks undefined", () => {
      const loaded = loadModel(model);
      expect(loaded.warningsFor?.(rows.map((row) => row.map(() => -999)))).toEqual(answers.labels && []);
      const unsupported = expect.objectContaining({ code: "UNSUPPORTED" });
      if ("predict" in loaded) expect(() => loaded.predict(rows, { reject: 0.1 })).toThrow(unsupported);
      // A standardised SVM's weights were always for one deviation.
      if ("importance" in loaded && model.method !== "svm") expect(() => loaded.importance()).toThrow(unsupported);
      expect(loaded.transform === undefined).toBe(answers.features === undefined);
    });
  }

  test("with any one field spoilt, is refused or still answers in finite numbers", () => {
    const bytes = fc.uint8Array({ minLength: 8, maxLength: 8 });
    const junk = fc.constantFrom(null, undefined, -1, 0, 1, 2, 0.5, 2 ** 31, 1e308, "", "x", "AAAA", true, [], {}, [
      null,
    ]);
    const property = fc.property(fc.nat(), junk, bytes, fc.boolean(), (at, value, noise, inState) => {
      const spoilt = structuredClone(model);
      const places = placesIn(inState && Object.keys(spoilt.state).length > 0 ? spoilt.state : spoilt);
      const [holder, key] = places[at % places.length];
      if (key === "base64" && at % 5 > 0) {
        const buffer = Buffer.from(holder[key], "base64");
        Buffer.from(noise).copy(buffer, at % (buffer.length || 1));
        holder[key] = buffer.toString("base64");
      } else {
        holder[key] = structuredClone(value);
      }
      try {
        const loaded = loadModel(reseal(spoilt));
        const { labels = [], probabilities = [], features = [] } = answersOf(loaded, rows);
        if ("warningsFor" in loaded) loaded.warningsFor(rows);
        if ("importance" in loaded) loaded.importance();
        expect([...probabilities, ...features].flat().every(Number.isFinite)).toBe(true);
        expect(labels).not.toContain(undefined);
      } catch (error) {
        if (!(error instanceof EvofeatError)) throw error;
      }
    });
    fc.assert(property, { seed: 1, numRuns: Number(process.env.FUZZ_RUNS ?? 200) });
  });
});

describe("loadModel", () => {
  const { model } = kept.find(({ file }) => file === "v1/defe.json");
  const text = JSON.stringify(model);
  const huge = structuredClone(model);
  huge.state.projection.basis.columns = 2 ** 31 - 1;

  test.each([
    ["a truncated file", text.slice(0, -40), /truncated/],
    ["an altered file", text.replace('"ash"', '"asp"'), /altered after saving/],
    ["a newer file", { ...model, version: 4 }, /version 4.*Upgrade evofeat/],
    ["an unknown method", reseal({ ...model, method: "toString" }), /method "toString"/],
    ["other JSON", "[1, 2]", /not a saved evofeat model/],
    ["a shape that claims a huge size", reseal(huge), /basis.values must be \d+ values/],
    ["bottomless nesting", `{"format":"evofeat","state":${"[".repeat(100_000)}${"]".repeat(100_000)}}`, /nests deeper/],
  ])("refuses %s", (_, input, message) => {
    expect(() => loadModel(input)).toThrow(
      expect.objectContaining({ code: "INVALID_MODEL", message: expect.stringMatching(message) }),
    );
  });

  test("takes a file with a byte order mark, and with its keys in another order", () => {
    expect(
      loadModel(`\uFEFF${JSON.stringify(Object.fromEntries(Object.entries(model).reverse()))}\r\n`).toJSON(),
    ).toEqual(loadModel(model).toJSON());
  });

  test("obeys priors where an old model knows its classes' sizes, and else says to fit it again", () => {
    const open = (name) => kept.find(({ file }) => file === name);
    const shares = { ash: 0, beech: 0, cedar: 1, elm: 0 };
    for (const name of ["v1/defe.json", "v2/autoclassifier.json", "v2/onlinelda.json"]) {
      const { model, rows } = open(name);
      expect(loadModel(model).predict(rows, { priors: shares })).toEqual(rows.map(() => "cedar"));
    }
    for (const [name, priors] of [
      ["v1/defe.json", "training"],
      ["v1/svm.json", "equal"],
      ["v2/naivebayes.json", "equal"],
    ]) {
      const { model, rows } = open(name);
      expect(() => loadModel(model).predict(rows, { priors })).toThrow(/without its classes' sizes. Fit it again/);
    }
  });

  test("takes a model of over 100 MB", async () => {
    const X = Array.from({ length: 100 }, (_, row) =>
      new Float32Array(130_000).map((_, column) => (row * column) % 101),
    );
    const text = JSON.stringify(await new NearestMean().fit(X, [...X.keys()]));
    expect(text.length).toBeGreaterThan(100e6 * (4 / 3));
    expect(loadModel(text).predict([X[42], X[7]])).toEqual([42, 7]);
  });
});

test("a model too large for a string is refused before it is encoded", () => {
  expect(() => saveModel("pca", {}, { basis: new Float64Array(50e6) })).toThrow(/400 MB.*fewer components/);
});

test.each([
  ["i16", [0, 0.25, -3, 1000]],
  ["f32", [2 ** -20, 1000]],
  ["f32", [-0, 1]],
  ["f64", [0.1, 1]],
  ["f64", [1e300, 1]],
])("numbers are saved as %s where that is the least that holds them exactly: %j", (type, numbers) => {
  const saved = encode(Float64Array.from(numbers));
  expect(saved.type).toBe(type);
  expect(arraysIn(saved)).toEqual([numbers]);
});
