// The kernels that a fitted model needs. Fits use them too.

export * from "./algebra";
export * from "./bayes";
export { packPanel } from "./information/states";
export * from "./math";
export { prototypeDistances } from "./prototypes/distances";
export { sumHeadLoss } from "./prototypes/head";
export * from "./representations";
export { countDominated } from "./slicing/dominance";
export { radialRows } from "./svm/radial";

/** Where this module's constants end. `useKernels` also knows the module by this name. */
export function heapBase(): usize {
  return __heap_base;
}
