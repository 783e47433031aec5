import { execFileSync } from "node:child_process";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";
import { AutoClassifier } from "../src/index.js";
import { race, type Suite } from "./race.js";
import { readSuite } from "./tables.js";

/** What a page has to download: the built package's bundles, and some saved models. */
export const sizes: Suite = async (folder) => {
  console.log("\nBundles, minified and gzipped");
  for (const [name, contents, external] of [
    ["evofeat/runtime", 'export * from "./dist/runtime.js";', []],
    ["evofeat, less ml-matrix", 'export * from "./dist/index.js";', ["ml-matrix"]],
  ] as const) {
    const { outputFiles } = buildSync({
      stdin: { contents, resolveDir: "." },
      external: [...external],
      bundle: true,
      minify: true,
      format: "esm",
      write: false,
    });
    console.log(`  ${name.padEnd(26)}${(gzipSync(outputFiles[0].contents).length / 1e3).toFixed(1)} kB`);
  }
  if (folder === undefined) return;
  console.log("\nSaved AutoClassifier, of the first split");
  let total = 0;
  for (const { name, imageSize, splits } of readSuite(folder, ["orl", "prostate", "banking", "basehock"])) {
    const { X, y } = splits[0].train;
    const megabytes = JSON.stringify(await new AutoClassifier().fit(X, y, { imageSize })).length / 1e6;
    console.log(`  ${name.padEnd(26)}${megabytes.toFixed(2)} MB`);
    total += megabytes;
  }
  console.log(`  ${"in all".padEnd(26)}${total.toFixed(2)} MB`);
};

/** The built command's start, beside Node's own. */
export const start: Suite = () => {
  const node = (name: string, ...words: string[]) => ({
    name,
    run() {
      execFileSync(process.execPath, words);
      return { answer: [] };
    },
  });
  const contenders = [node("evofeat --help", "dist/cli/main.js", "--help"), node("node -e 0", "-e", "0")];
  return race({ name: "Starting the command", contenders, tolerance: 0, rounds: 21 });
};
