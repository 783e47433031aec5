import { argmax, sum } from "../data/dense.js";
import { show } from "../data/errors.js";
import type { Training } from "../data/fit.js";
import { oneOf, type Rule } from "../data/options.js";
import type { ClassPriors } from "../heads/priors.js";

export type ClassWeight = "none" | "balanced";

export const classWeightRule: Rule = oneOf("none", "balanced");

/** What one row of each class counts for. "balanced" gives every class the same total. */
export function classWeights(classWeight: ClassWeight, counts: Int32Array): Float64Array {
  const even = sum(counts) / counts.length;
  return Float64Array.from(counts, (count) => (classWeight === "balanced" ? even / count : 1));
}

/** Many columns add up the errors in a small class's estimates, so that it scores low even on its own rows. */
export function warnOfSmallClass(owner: string, { view, target: { classes, counts }, warnings }: Training): void {
  const smallest = argmax(counts.map((count) => -count));
  if (4 * counts[smallest] > counts[argmax(counts)] || 10 * counts[smallest] > view.columns) return;
  warnings.push(
    `The class ${show(classes[smallest])} has few rows for so many columns, so ${owner} may never predict it. ` +
      "Check its sensitivity, or use DEFE or BEFE, which correct for that.",
  );
}

/** The priors that a model with these weights follows. */
export function usualPriors(classWeight: ClassWeight): ClassPriors["usual"] {
  return classWeight === "balanced" ? "equal" : "training";
}
