// Kernels take raw pointers and sizes, allocate nothing and keep no state. src/kernels/arena.ts owns the memory.
// This is both modules in one: evofeat/kernels.wasm, for hosts that compile it themselves.

export * from "./fitting";
export * from "./inference";
