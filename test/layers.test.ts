import { readdirSync, readFileSync } from "node:fs";
import { dirname, join, sep } from "node:path";
import { expect, test } from "vitest";

/** A file may import from its own layer and those after it. */
const LAYERS = [
  "cli",
  "report",
  "node",
  "io",
  "workers",
  "verify",
  "index.ts",
  "registry.ts",
  "ensemble",
  "evaluation",
  "extraction",
  "slicing",
  "selection",
  "search",
  "discriminant",
  "classifiers",
  "preprocess",
  "evolution",
  "runtime.ts",
  "models",
  "linalg",
  "reference",
  "kernels",
  "core",
];

const files = readdirSync("src", { recursive: true }).filter(
  (file) => file.endsWith(".ts") && !file.includes("generated"),
);
const textOf = (file) => readFileSync(join("src", file), "utf8").replace(/\/\*.*?\*\/|\/\/.*?$/gms, "");
const layerOf = (file) => file.split(sep)[0];

function importsOf(file) {
  return [...textOf(file).matchAll(/^(?:import|export) [^;]*?from "(\.[^"]*)\.js";/gm)]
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
      LAYERS.indexOf(layerOf(file)) >= LAYERS.indexOf("ensemble") &&
      !["evaluation", "reference"].includes(layerOf(file)),
  );
  expect(
    fitting.filter((file) => /Math\.(random|exp|log|pow|hypot|cbrt|a?(sin|cos|tan))| \*\* /.test(textOf(file))),
  ).toEqual([]);
});

test("only a plan reads the preset or validationRows, or resolves an auto of DEFE's", () => {
  const reads = (pattern) => (file) => !file.endsWith(`${sep}plan.ts`) && pattern.test(textOf(file));
  expect(files.filter(reads(/\.(preset|validationRows)\b|\b(preset|validationRows) *[,}=!]/))).toEqual([]);
  const stages = files.filter((file) => ["extraction", "search", "discriminant"].includes(layerOf(file)));
  expect(stages.filter(reads(/[=!]== "auto"/))).toEqual([]);
});
