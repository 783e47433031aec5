// The kernels that only a fit needs. They are a module of their own, so that evofeat/runtime can leave them out.

export { appendOrthonormal } from "./algebra/gram-schmidt";
export { roundToStep } from "./algebra/vector";
export * from "./folds";
export * from "./information";
export { medianAndSpread } from "./representations/median";
export * from "./search";
export * from "./selection";
export * from "./slicing";
export * from "./svm";
