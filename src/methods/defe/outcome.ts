// What a fit of DEFE or BEFE tells its caller: the options as it settled them, and its warnings.

import { scalingName, type Weighted } from "../../columns/weighting.js";
import type { Training } from "../../data/fit.js";
import type { Resolved } from "../../data/options.js";
import type { Problem } from "../discriminant/features.js";
import type { Staged } from "../discriminant/stages.js";
import { optionWarnings } from "./option-warnings.js";
import type { DEFESettings } from "./options.js";
import { type Plan, validationRowsOf } from "./plan.js";
import type { Subspace } from "./replicate.js";

export function resolvedOptions(
  settings: DEFESettings,
  { weighted, problem }: { weighted: Weighted; problem: Pick<Problem, "whiteningName" | "distance"> },
  { space, shrinkage, means }: Pick<Subspace, "space" | "shrinkage" | "means">,
): Resolved<DEFESettings> {
  const scaling = scalingName(weighted);
  const { whiteningName: whitening, distance } = problem;
  const fitness = typeof settings.fitness === "function" ? "custom" : null;
  return {
    ...settings,
    space,
    scaling,
    whitening,
    shrinkage,
    distance,
    components: means.columns,
    fitness,
    validationRows: validationRowsOf(settings),
  } as Resolved<DEFESettings>;
}

export function warningsOf(
  settings: DEFESettings,
  plan: Plan,
  training: Training,
  staged: Staged,
  subspaces: readonly Subspace[],
): string[] {
  const { weighted, problem } = staged;
  const { rows } = training.view;
  const warnings = optionWarnings(settings, plan, staged, subspaces);
  const columns = weighted.columns.kept.length;
  const isTotal = problem.whiteningName === "total";
  if (isTotal && 2 * rows > columns && rows < 2 * columns) {
    warnings.push(
      `Total whitening magnifies noise when the rows (${rows}) are about as many as the columns (${columns}). ` +
        'Expect low accuracy; whitening "within" avoids it.',
    );
  }
  for (const { space, means, provenance } of subspaces) {
    const { dimension } = provenance.search;
    if (isTotal && space === "range-within") {
      warnings.push(
        'After total whitening of wide data the class means coincide in "range-within", so expect chance accuracy.',
      );
    }
    if (means.columns > dimension) {
      warnings.push(
        `The class means span only ${dimension} of the ${means.columns} components. The rest show the rows' main spread, and tell no classes apart.`,
      );
    }
  }
  return warnings;
}
