import type { Arena } from "./arena.js";
import { binary } from "./generated/fitting-binary.js";
import type * as Exports from "./generated/fitting-exports.js";
import { compile, link, modules } from "./module.js";

export type FittingKernels = typeof Exports;

const linked = new WeakMap<Arena, FittingKernels>();

/** The kernels that only a fit needs, compiled on first use. */
export function fittingModule(): WebAssembly.Module {
  modules.fitting ??= compile(binary);
  return modules.fitting;
}

/** Those kernels, working in an arena's memory. A bundle that never calls this leaves their module out. */
export function fittingKernels(arena: Arena): FittingKernels {
  let kernels = linked.get(arena);
  if (kernels === undefined) {
    kernels = link<FittingKernels>(fittingModule(), arena.memory);
    linked.set(arena, kernels);
  }
  return kernels;
}
