// Loads saved models and runs them. Nothing that fits is imported from here.
export { EvofeatError } from "./data/errors.js";
export { useKernels } from "./kernels/module.js";
export { loadModel } from "./load-model.js";
