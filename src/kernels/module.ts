import { EvofeatError, show } from "../data/errors.js";
import { fromBinaryText } from "./binary-text.js";
import { binary } from "./generated/inference-binary.js";
import type * as Exports from "./generated/inference-exports.js";

export type Kernels = typeof Exports;

/** The compiled modules, each once it was needed or supplied. The two may be the same. */
export const modules: { inference?: WebAssembly.Module; fitting?: WebAssembly.Module } = {};

/** Supplies `evofeat/kernels.wasm`, compiled by the host, where compiling Wasm from bytes is forbidden. */
export function useKernels(module: WebAssembly.Module): void {
  const isKernels =
    module instanceof WebAssembly.Module && WebAssembly.Module.exports(module).some(({ name }) => name === "heapBase");
  if (!isKernels) {
    throw new EvofeatError(
      "INVALID_OPTION",
      `useKernels was given ${show(module)}. Pass the WebAssembly.Module of "evofeat/kernels.wasm".`,
    );
  }
  modules.inference = module;
  modules.fitting = module;
}

/** The kernels that models need, compiled on first use. */
export function inferenceModule(): WebAssembly.Module {
  modules.inference ??= compile(binary);
  return modules.inference;
}

/** A module's kernels, working in the given memory. */
export function link<Linked extends Record<string, unknown>>(
  module: WebAssembly.Module,
  memory: WebAssembly.Memory,
): Linked {
  return new WebAssembly.Instance(module, { env: { memory } }).exports as Linked;
}

export function compile(binary: string): WebAssembly.Module {
  const bytes = fromBinaryText(binary);
  if (typeof WebAssembly !== "object" || !WebAssembly.validate(bytes)) {
    throw new EvofeatError(
      "UNSUPPORTED",
      "evofeat needs WebAssembly SIMD, which this host lacks. Use Node 20, Chrome or Edge 115, Firefox 114, Safari 16.4, or later.",
    );
  }
  try {
    return new WebAssembly.Module(bytes);
  } catch (cause) {
    throw new EvofeatError(
      "UNSUPPORTED",
      "This host forbids compiling WebAssembly from bytes. Add 'wasm-unsafe-eval' to the content security policy's " +
        'script-src, or import "evofeat/kernels.wasm" and pass it to useKernels().',
      { cause },
    );
  }
}
