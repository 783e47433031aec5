import { sum } from "../core/dense.js";
import { oneOf, type Rule } from "../core/options.js";

export type ClassWeight = "none" | "balanced";

export const classWeightRule: Rule = oneOf("none", "balanced");

/** What one row of each class counts for. "balanced" gives every class the same total. */
export function classWeights(classWeight: ClassWeight, counts: Int32Array): Float64Array {
  const even = sum(counts) / counts.length;
  return Float64Array.from(counts, (count) => (classWeight === "balanced" ? even / count : 1));
}
