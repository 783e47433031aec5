// Loads saved models and runs them. Nothing that fits is imported from here.
export { EvofeatError } from "./core/errors.js";
export { useKernels } from "./kernels/module.js";
export { loadModel } from "./models/load-model.js";
