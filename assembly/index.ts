// Kernels take raw pointers and sizes, allocate nothing and keep no state. src/kernels/arena.ts owns the memory.

export * from "./algebra";
export * from "./bayes";
export * from "./information";
export * from "./math";
export * from "./prototypes";
export * from "./search";
export * from "./slicing";
export * from "./svm";

/** Where the memory that the arena may hand out begins. */
export function heapBase(): usize {
  return __heap_base;
}
