// Compiles assembly/ and embeds the module, with the types of its exports, in src/kernels/generated/.
// Further arguments go to asc: --debug keeps function names for a profiler.
import { mkdirSync, writeFileSync } from "node:fs";
import asc from "assemblyscript/asc";

const built = new Map();
const { error } = await asc.main(
  ["assembly/index.ts", "--target", "release", "--outFile", "kernels.wasm", ...process.argv.slice(2)],
  {
    stderr: process.stderr,
    writeFile: (name, contents) => built.set(name, contents),
  },
);
if (error) process.exit(1);

const wasm = Buffer.from(built.get("kernels.wasm"));
for (const folder of ["src/kernels/generated", "dist"]) mkdirSync(folder, { recursive: true });
writeFileSync("src/kernels/generated/binary.ts", `export const binary: string = "${wasm.toString("base64")}";\n`);
writeFileSync("src/kernels/generated/exports.ts", built.get("kernels.d.ts"));
writeFileSync("dist/kernels.wasm", wasm);
