import { instantiateSync } from "@assemblyscript/loader";
import { fromBase64 } from "../core/base64.js";
import { EvofeatError, show } from "../core/errors.js";
import { binary } from "./generated/binary.js";
import type * as Exports from "./generated/exports.js";

export type Kernels = typeof Exports;

let compiled: WebAssembly.Module | undefined;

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
  compiled = module;
}

/** The kernels' module, compiled on first use. */
export function kernelModule(): WebAssembly.Module {
  compiled ??= compile();
  return compiled;
}

export function instantiate(): Kernels {
  const module = kernelModule();
  try {
    return instantiateSync<Kernels>(module, {}).exports;
  } catch (cause) {
    const message = "The host has no room for another WebAssembly memory. Run fewer fits at once.";
    throw new EvofeatError("LIMIT_EXCEEDED", message, { cause });
  }
}

function compile(): WebAssembly.Module {
  const bytes = fromBase64(binary);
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
