export type { Check, Verification } from "./check.js";
export { verifyKernels } from "./verify-kernels.js";
export { verifyModel } from "./verify-model.js";
