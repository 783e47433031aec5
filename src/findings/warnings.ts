import type { View } from "../data/view.js";
import { neverPredictedNote } from "../evaluation/baseline.js";
import type { Compared } from "../evaluation/compare.js";

/** Splits repeat a warning with other figures in it. A number that is in quotes, or that names a column or a class, is no such figure. */
export function distinctWarnings(warnings: readonly string[]): string[] {
  const kindOf = (warning: string): string =>
    warning.replace(/"[^"]*"|\b(?:column|class|classes|step|slice|row) [\d, ]+|(\d[\d.e+-]*)/gi, (part, figure) =>
      figure ? "" : part,
    );
  return [...new Map(warnings.toReversed().map((warning) => [kindOf(warning), warning])).values()].sort(
    (a, b) => warnings.indexOf(a) - warnings.indexOf(b),
  );
}

/** The fits' own warnings, and those on a method's answers. `cohort` has the rows of a second cohort. */
export function warningsOf(method: Compared, cohort: View | null): string[] {
  const [model] = (method.models ?? []) as { warningsFor?(X: View): string[] }[];
  const onCohort = (cohort && model?.warningsFor?.(cohort)) ?? [];
  const missed = neverPredictedNote("It", method);
  return [
    ...(missed ? [missed] : []),
    ...distinctWarnings(method.warnings),
    ...onCohort.map((warning) => `In the second cohort: ${warning}`),
  ];
}
