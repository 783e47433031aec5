import { exp, log, softmax } from "../kernels/math.js";
import * as reference from "../reference/softmax.js";
import { F64_TOLERANCE, type KernelCheck, relativeError } from "./check.js";

export const mathChecks: readonly KernelCheck[] = [
  {
    name: "exp and log",
    tolerance: F64_TOLERANCE,
    error: ({ dense: { values } }) =>
      Math.max(
        relativeError(values.map(exp), values.map(Math.exp)),
        relativeError(values.map(Math.exp).map(log), values, 1),
      ),
  },
  {
    name: "softmax",
    tolerance: F64_TOLERANCE,
    error: ({ dense, matrix }) => relativeError(softmax(dense, 3), reference.softmax(matrix, 3)),
  },
];
