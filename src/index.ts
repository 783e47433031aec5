export type { Workers } from "./core/context.js";
export { type ErrorCode, EvofeatError } from "./core/errors.js";
export type {
  Classifier,
  Data,
  Estimator,
  Generation,
  Label,
  Labels,
  Progress,
  RunOptions,
  Transformer,
} from "./core/interfaces.js";
export { useKernels } from "./kernels/module.js";
export { type LoadedModel, loadModel } from "./registry.js";
