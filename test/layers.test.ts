import { readdirSync, readFileSync } from "node:fs";
import { dirname, join, sep } from "node:path";
import { expect, test } from "vitest";

/** A file may import from its own layer and those after it. */
const LAYERS = [
  "cli",
  "report",
  "findings",
  "node",
  "io",
  "workers",
  "verify",
  "index.ts",
  "registry.ts",
  "runtime.ts",
  "load-model.ts",
  "saved/migrations",
  "explain",
  "evaluation",
  "methods/auto",
  "methods/regression",
  "methods/defe",
  "methods/slicing",
  "methods/selection",
  "methods/baselines",
  "methods/discriminant",
  "methods/online",
  "methods/svm",
  "methods/bayes",
  "methods",
  "compose",
  "scoring",
  "steps",
  "models",
  "heads",
  "held-out",
  "ridge",
  "columns",
  "evolution",
  "linalg",
  "reference",
  "kernels",
  "saved",
  "data",
];

const files = readdirSync("src", { recursive: true }).filter(
  (file) => file.endsWith(".ts") && !file.includes("generated"),
);
const textOf = (file) => readFileSync(join("src", file), "utf8").replace(/\/\*.*?\*\/|\/\/.*?$/gms, "");
const layerOf = (file) => LAYERS.find((layer) => `${file.split(sep).join("/")}/`.startsWith(`${layer}/`));
const callers = (name) =>
  files
    .filter((file) => new RegExp(`(?<!function\\*? )\\b${name}\\(`).test(textOf(file)) && layerOf(file) !== "verify")
    .sort();

function importsOf(file, text = textOf(file)) {
  return [...text.matchAll(/^(?:import|export) [^;]*?from "(\.[^"]*)\.js";/gm)]
    .map(([, path]) => `${join(dirname(file), path)}.ts`)
    .filter((target) => !target.includes("generated"));
}

const edges = files.flatMap((file) => importsOf(file).map((target) => [file, target]));

test("imports point down the layers", () => {
  expect(files.filter((file) => !LAYERS.includes(layerOf(file)))).toEqual([]);
  expect(edges.length).toBeGreaterThan(files.length);
  expect(edges.filter(([file, target]) => LAYERS.indexOf(layerOf(target)) < LAYERS.indexOf(layerOf(file)))).toEqual([]);
});

test("neither values nor types are imported in a circle", () => {
  const cleared = new Set();
  const visit = (file, trail) => {
    expect(trail, "a circle of imports").not.toContain(file);
    if (!cleared.has(file)) for (const target of importsOf(file)) visit(target, [...trail, file]);
    cleared.add(file);
  };
  for (const file of files) visit(file, []);
});

test("the references never call a kernel, and only verification calls the references", () => {
  expect(edges.filter(([file, target]) => layerOf(file) === "reference" && layerOf(target) === "kernels")).toEqual([]);
  expect(
    edges.filter(
      ([file, target]) => layerOf(target) === "reference" && !["reference", "verify"].includes(layerOf(file)),
    ),
  ).toEqual([]);
});

test("only the kernels' wrappers see Wasm memory", () => {
  expect(
    edges.filter(([file, target]) => /^kernels.(arena|resident)/.test(target) && layerOf(file) !== "kernels"),
  ).toEqual([]);
});

test("nothing that differs between engines feeds a fit", () => {
  const fitting = files.filter(
    (file) =>
      LAYERS.indexOf(layerOf(file)) >= LAYERS.indexOf("load-model.ts") &&
      !["evaluation", "reference"].includes(layerOf(file)),
  );
  expect(
    fitting.filter((file) => /Math\.(random|exp|log|pow|hypot|cbrt|a?(sin|cos|tan))| \*\* /.test(textOf(file))),
  ).toEqual([]);
});

test("only a plan reads the preset or validationRows, or resolves an auto of DEFE's", () => {
  const reads = (pattern) => (file) =>
    !/(defe.plan|slicing.options|data.options)\.ts$/.test(file) && pattern.test(textOf(file));
  expect(files.filter(reads(/\.(preset|validationRows)\b|\b(preset|validationRows) *[,}=!]/))).toEqual([]);
  const stages = files.filter((file) => ["methods/defe", "methods/discriminant"].includes(layerOf(file)));
  expect(stages.filter(reads(/[=!]== "auto"/))).toEqual([]);
});

test("kernels' wrappers are in the same subfolders as their kernels", () => {
  const foldersOf = (path) =>
    readdirSync(path, { withFileTypes: true })
      .filter((entry) => entry.isDirectory())
      .map(({ name }) => name);
  const own = (names) => names.filter((name) => name !== "generated" && name !== "__tests__");
  expect(own(foldersOf("src/kernels"))).toEqual(own(foldersOf("assembly")));
});

test("the runtime reaches no estimator", () => {
  const reached = new Set(["runtime.ts"]);
  const valuesOf = (file) => importsOf(file, textOf(file).replace(/^import type [^;]*;/gm, ""));
  for (const file of reached) for (const target of valuesOf(file)) reached.add(target);
  expect(reached).toContain(join("methods", "svm", "model.ts"));
  expect([...reached].filter((file) => / extends \w+Estimator\b|\bbeginFit\(/.test(textOf(file)))).toEqual([]);
});

test.each([
  ["rows are put in folds", "stratify", ["held-out/folds.ts", "scoring/splits.ts"]],
  ["a temperature is fitted", "withHeadLoss", ["heads/fit-head.ts"]],
  ["a penalised matrix is reduced", "tridiagonalProducts", ["ridge/path.ts"]],
])("%s in one place", (_, name, places) => {
  expect(callers(name)).toEqual(places.map((place) => join(place)));
});

test("only the saved form knows of versions", () => {
  expect(
    files.filter((file) => !file.startsWith("saved") && /\.(formatVersion|version) *[<>=!]/.test(textOf(file))),
  ).toEqual([]);
});
