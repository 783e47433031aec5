import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";
import { expect, test } from "vitest";
import { BEFE } from "../../src/index.js";
import { methods } from "../../src/registry.js";
import { blobs } from "../support/blobs.js";
import { manifest, root } from "../support/consumer.js";

/** Bundles a user's module as their bundler would, leaving other packages out unless told otherwise. */
async function bundle(contents, options = {}) {
  const { outputFiles, metafile } = await build({
    stdin: { contents, resolveDir: root },
    absWorkingDir: root,
    bundle: true,
    minify: true,
    format: "esm",
    external: ["ml-matrix"],
    metafile: true,
    write: false,
    ...options,
  });
  const [{ inputs }] = Object.values(metafile.outputs);
  const kept = Object.keys(inputs).filter((path) => inputs[path].bytesInOutput > 0);
  return { code: outputFiles[0].text, graph: metafile.inputs, kept };
}

test("the main entry point, Wasm included, is at most 190 kB gzipped without ml-matrix", async () => {
  const { code } = await bundle('export * from "evofeat";');
  for (const name of ["inference", "fitting"]) {
    expect(code).toContain((await import(`../../dist/kernels/generated/${name}-binary.js`)).binary);
  }
  expect(gzipSync(code).length).toBeLessThanOrEqual(190_000);
});

test("the runtime entry point runs a saved BEFE in at most 90 kB gzipped, with Wasm and ml-matrix", async () => {
  const source =
    'import { loadModel } from "evofeat/runtime"; export const run = (text, X) => loadModel(text).predict(X);';
  const { code, kept } = await bundle(source, { external: [] });
  expect(gzipSync(code).length).toBeLessThanOrEqual(90_000);
  const own = kept.filter((path) => path.startsWith("dist/"));
  expect(own.filter((path) => /\/(fit|context|estimator)\.js|fitting|evolution\//.test(path))).toEqual([]);

  const { X, y } = blobs({ rows: 24, columns: 30, classes: 3 });
  const model = await new BEFE().fit(X, y);
  const { run } = await import(`data:text/javascript;base64,${Buffer.from(code).toString("base64")}`);
  expect(run(JSON.stringify(model), X)).toEqual(model.predict(X));
  expect(Object.keys(await import("../../dist/runtime.js")).sort()).toEqual([
    "EvofeatError",
    "loadModel",
    "useKernels",
  ]);
});

test("importing only MRMR bundles no other estimator", async () => {
  const estimatorsIn = ({ kept }) =>
    kept.filter(
      (path) =>
        path.startsWith("dist/") &&
        / extends \w+Estimator \{\n\s+constructor/.test(readFileSync(join(root, path), "utf8")),
    );
  const methodsIn = ({ code }) => Object.keys(methods).filter((method) => code.includes(`super("${method}"`));
  const [all, one] = [await bundle('export * from "evofeat";'), await bundle('export { MRMR } from "evofeat";')];
  expect(methodsIn(all)).toEqual(expect.arrayContaining(["mrmr", "defe", "svm"]));
  expect(methodsIn(one)).toEqual(["mrmr"]);
  expect(estimatorsIn(one)).toEqual([expect.stringMatching(/mrmr\.js$/)]);
});

test("the main entry point imports no Node module, import(), worker, reference, reader or plot", async () => {
  const { graph } = await bundle('export * from "evofeat";', {
    platform: "node",
    external: ["ml-matrix"],
  });
  const own = Object.keys(graph).filter((path) => path !== "<stdin>");
  const imports = own.flatMap((path) => graph[path].imports);
  expect(own).toContain("dist/kernels/module.js");
  expect(
    own.filter((path) => !/^dist\//.test(path) || /^dist\/(cli|report|io|node|workers|verify|reference)\//.test(path)),
  ).toEqual([]);
  expect(imports.filter(({ kind }) => kind !== "import-statement")).toEqual([]);
  expect(new Set(imports.filter(({ external }) => external).map(({ path }) => path))).toEqual(new Set(["ml-matrix"]));
});

test("the package imports exactly the dependencies that it declares, so Plot is not among them", async () => {
  const { metafile } = await build({
    entryPoints: ["dist/**/*.js"],
    absWorkingDir: root,
    outdir: "unused",
    bundle: true,
    format: "esm",
    platform: "node",
    packages: "external",
    metafile: true,
    write: false,
  });
  const imported = Object.values(metafile.inputs)
    .flatMap(({ imports }) => imports)
    .filter(({ external, path }) => external && !/^(node:|\.)/.test(path))
    .map(({ path }) => path.match(/^(@[^/]+\/)?[^/]+/)[0]);
  expect(new Set(imported)).toEqual(new Set(Object.keys(manifest.dependencies)));
  expect(imported).not.toContain("@observablehq/plot");
});

test("the one-file bundle is the main entry point and createWorkers, with the licences of what it holds", async () => {
  const [oneFile, main] = [await import("../../dist/evofeat.browser.js"), await import("../../dist/index.js")];
  expect(Object.keys(oneFile).sort()).toEqual([...Object.keys(main), "createWorkers"].sort());
  const { graph } = await bundle('export * from "evofeat/browser";', { external: [] });
  expect(Object.keys(graph).sort()).toEqual(["<stdin>", "dist/evofeat.browser.js"]);
  expect(readFileSync(join(root, "dist/evofeat.browser.js"), "utf8")).toMatch(/^ml-matrix\. Copyright/m);
});
