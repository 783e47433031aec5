// Compiles assembly/ into dist/kernels.wasm, and cuts that into the inference and fitting modules, which are embedded
// with the types of their exports in src/kernels/generated/.
// Further arguments go to asc: --debug keeps function names for a profiler.
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import asc from "assemblyscript/asc";
import binaryen from "assemblyscript/binaryen";
import { build } from "esbuild";

const GENERATED = "src/kernels/generated";

const built = new Map();
const options = ["--target", "release", "--importMemory", "--noExportMemory", "--outFile", "out.wasm"];
const { error } = await asc.main(["assembly/index.ts", ...options, "--textFile", "out.wat", ...process.argv.slice(2)], {
  stderr: process.stderr,
  writeFile: (name, contents) => built.set(name, contents),
});
if (error) process.exit(1);

async function exportsOf(entry) {
  const { metafile } = await build({ entryPoints: [entry], bundle: true, format: "esm", write: false, metafile: true });
  return Object.values(metafile.outputs)[0].exports;
}

/** The whole module, less the functions that the named exports do not need, and perhaps less its constants. */
function cut(names, { constants }) {
  const text = built
    .get("out.wat")
    .replace(/^ \(export "(\w+)".*\n/gm, (line, name) => (names.includes(name) ? line : ""))
    .replace(/^ \(data .*\n/gm, (line) => (constants ? line : ""));
  const module = binaryen.parseText(text);
  const { SIMD128, BulkMemory, BulkMemoryOpt, NontrappingFPToInt, SignExt } = binaryen.Features;
  module.setFeatures(SIMD128 | BulkMemory | BulkMemoryOpt | NontrappingFPToInt | SignExt);
  module.runPasses(["remove-unused-module-elements"]);
  return module.emitBinary();
}

/** The form that src/kernels/binary-text.ts describes and reads. */
function toText(bytes) {
  const digits = Array.from({ length: 87 }, (_, at) => String.fromCharCode(0x28 + at)).filter(
    (digit) => digit !== "\\",
  );
  const shifted = bytes.map((byte) => byte + 3);
  return Array.from(shifted, (byte) => ["", "&", "'"][Math.floor(byte / 86)] + digits[byte % 86]).join("");
}

function typesOf(names) {
  const declarations = [...built.get("out.d.ts").matchAll(/^export declare function (\w+).*\n/gm)];
  return declarations.map(([line, name]) => (names.includes(name) ? line : "")).join("");
}

binaryen.setOptimizeLevel(3);
binaryen.setDebugInfo(process.argv.includes("--debug"));
rmSync(GENERATED, { recursive: true, force: true });
for (const folder of [GENERATED, "dist"]) mkdirSync(folder, { recursive: true });
for (const part of ["inference", "fitting"]) {
  const names = await exportsOf(`assembly/${part}.ts`);
  // An arena links the inference module first, and that writes both modules' constants to the memory that they share.
  const wasm = cut(names, { constants: part === "inference" });
  writeFileSync(`${GENERATED}/${part}-binary.ts`, `export const binary: string = "${toText(wasm)}";\n`);
  writeFileSync(`${GENERATED}/${part}-exports.ts`, typesOf(names));
}
writeFileSync("dist/kernels.wasm", built.get("out.wasm"));
