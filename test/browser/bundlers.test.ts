import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import * as esbuild from "esbuild";
import * as vite from "vite";
import { expect, onTestFinished } from "vitest";
import webpack from "webpack";
import { BEFE } from "../../src/index.js";
import { blobs } from "../support/blobs.js";
import { openPage, serve, testInChromium } from "../support/chromium.js";
import { consumer } from "../support/consumer.js";

const { X, y } = blobs({ rows: 24, columns: 12 });
const options = { replicates: 3, generations: 4, populationSize: 10 };
const csv = ["class,".concat(X[0].map((_, column) => `c${column}`).join()), ...X.map((row, at) => `k${y[at]},${row}`)];

/** Fits on a pool from the page, fits again inside the user's own worker, and reads a file. */
const app = {
  "index.html": '<!doctype html><script type="module" src="./main.js"></script>',
  "fit.js": `
    import { BEFE } from "evofeat";
    import { createWorkers } from "evofeat/workers";
    export async function fit() {
      const workers = createWorkers(2);
      const model = await new BEFE(${JSON.stringify(options)}).fit(${JSON.stringify(X)}, ${JSON.stringify(y)}, { workers });
      await workers.close();
      return JSON.stringify(model);
    }`,
  "worker.js": `
    import { fit } from "./fit.js";
    fit().then(postMessage, (error) => postMessage(String(error)));`,
  "main.js": `
    import { parseDataset } from "evofeat/io";
    import { verifyKernels } from "evofeat/verify";
    import { fit } from "./fit.js";
    const inWorker = new Promise((resolve) => {
      const worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
      worker.onmessage = ({ data }) => resolve(data);
      worker.onerror = () => resolve("the worker did not load");
    });
    const read = parseDataset(new TextEncoder().encode(${JSON.stringify(csv.join("\n"))}));
    Promise.all([fit(), inWorker, read]).then(
      ([page, worker, { y }]) => { window.result = { page, worker, rows: y.length, verify: typeof verifyKernels }; },
      (error) => { window.result = String(error); },
    );`,
};

async function expectAppToWork(url) {
  const { page, errors, workers } = await openPage(url);
  const result = await (await page.waitForFunction(() => window.result)).jsonValue();
  const inNode = JSON.stringify(await new BEFE(options).fit(X, y));
  expect(result).toEqual({ page: inNode, worker: inNode, rows: 24, verify: "function" });
  expect(errors).toEqual([]);
  expect(workers.some((worker) => worker.url().startsWith("blob:"))).toBe(true);
}

async function expectBuildToWork(folder) {
  copyFileSync(join(folder, "index.html"), join(folder, "dist/index.html"));
  await expectAppToWork(await serve(join(folder, "dist")));
}

testInChromium("works under Vite's dev server, with no configuration", async () => {
  const server = await vite.createServer({ root: consumer(app), logLevel: "error", server: { host: "127.0.0.1" } });
  onTestFinished(() => server.close());
  await server.listen();
  await expectAppToWork(server.resolvedUrls.local[0]);
});

testInChromium("works in a Vite build, which finds no Node module to stub", async () => {
  const root = consumer(app);
  const warnings = [];
  const customLogger = { ...vite.createLogger("error"), warn: (message) => warnings.push(message) };
  await vite.build({ root, logLevel: "warn", customLogger });
  expect(warnings.filter((warning) => /externalized/.test(warning))).toEqual([]);
  await expectAppToWork(await serve(join(root, "dist")));
});

testInChromium("works in an esbuild bundle", async () => {
  const folder = consumer(app);
  const { warnings } = await esbuild.build({
    absWorkingDir: folder,
    entryPoints: ["main.js", "worker.js"],
    outdir: "dist",
    bundle: true,
    minify: true,
    format: "esm",
  });
  expect(warnings).toEqual([]);
  await expectBuildToWork(folder);
});

testInChromium("works in a webpack bundle", async () => {
  const context = consumer(app);
  const stats = await promisify(webpack)({
    context,
    mode: "production",
    entry: "./main.js",
    output: { path: join(context, "dist"), publicPath: "/" },
    optimization: { minimize: false },
    performance: false,
  });
  const { errors, warnings } = stats.toJson("errors-warnings");
  expect([...errors, ...warnings]).toEqual([]);
  await expectBuildToWork(context);
});
