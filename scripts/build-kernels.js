// Compiles assembly/. The inference and fitting modules are embedded, with the types of their exports, in
// src/kernels/generated/; both in one become dist/kernels.wasm.
// Further arguments go to asc: --debug keeps function names for a profiler.
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import asc from "assemblyscript/asc";

const GENERATED = "src/kernels/generated";
/** The two modules share a memory, so each has its own stretch of it for constants. Arenas allocate after both. */
const CONSTANT_BYTES = 16_384;

async function compile(entry, memoryBase) {
  const built = new Map();
  const options = ["--target", "release", "--importMemory", "--noExportMemory", "--memoryBase", String(memoryBase)];
  const { error } = await asc.main(
    [`assembly/${entry}.ts`, ...options, "--outFile", "out.wasm", ...process.argv.slice(2)],
    {
      stderr: process.stderr,
      writeFile: (name, contents) => built.set(name, contents),
    },
  );
  if (error) process.exit(1);
  return { wasm: Buffer.from(built.get("out.wasm")), types: built.get("out.d.ts") };
}

const modules = { inference: await compile("inference", 1024), fitting: await compile("fitting", CONSTANT_BYTES) };
const whole = await compile("index", 1024);
// All the constants together fit the first stretch, so neither module's can run into the next.
const env = { memory: new WebAssembly.Memory({ initial: 1 }) };
const { heapBase } = new WebAssembly.Instance(new WebAssembly.Module(whole.wasm), { env }).exports;
if (heapBase() > CONSTANT_BYTES)
  throw new Error(`The kernels' constants take ${heapBase()} bytes. Raise CONSTANT_BYTES.`);

rmSync(GENERATED, { recursive: true, force: true });
for (const folder of [GENERATED, "dist"]) mkdirSync(folder, { recursive: true });
for (const [name, { wasm, types }] of Object.entries(modules)) {
  writeFileSync(`${GENERATED}/${name}-binary.ts`, `export const binary: string = "${wasm.toString("base64")}";\n`);
  writeFileSync(`${GENERATED}/${name}-exports.ts`, types);
}
writeFileSync(`${GENERATED}/layout.ts`, `export const HEAP_BASE: number = ${2 * CONSTANT_BYTES};\n`);
writeFileSync("dist/kernels.wasm", whole.wasm);
