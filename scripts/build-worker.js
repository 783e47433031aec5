// Bundles the worker's program into a string in src/workers/generated/. A worker loaded by URL would fail under some
// bundlers and from another origin.
import { mkdirSync, writeFileSync } from "node:fs";
import { build } from "esbuild";

// The pool posts the compiled kernels to each worker, so the bundle needs no copy of them.
const withoutKernels = {
  name: "without-kernels",
  setup: ({ onLoad }) =>
    onLoad({ filter: /generated.\w+-binary\.ts$/ }, () => ({ contents: 'export const binary = "";' })),
};

const { outputFiles } = await build({
  entryPoints: ["src/workers/worker.ts"],
  bundle: true,
  minify: true,
  format: "iife",
  target: "es2022",
  write: false,
  plugins: [withoutKernels],
});

mkdirSync("src/workers/generated", { recursive: true });
writeFileSync(
  "src/workers/generated/source.ts",
  `export const source: string = ${JSON.stringify(outputFiles[0].text)};\n`,
);
