// What a fit of DEFE or BEFE tells its caller: the options as it settled them, and its warnings.

import type { Training } from "../core/fit.js";
import type { DEFESettings, Resolved } from "./options.js";
import type { Subspace } from "./replicate.js";
import type { Staged } from "./stages.js";

export function resolvedOptions(
  settings: DEFESettings,
  { weighted, problem }: Staged,
  { space, shrinkage, means }: Subspace,
): Resolved<DEFESettings> {
  const scaling = weighted.columns.scaling.rootFrom === null ? weighted.kind : `root-${weighted.kind}`;
  const { whiteningName: whitening, distance } = problem;
  const fitness = settings.fitness && "custom";
  return {
    ...settings,
    space,
    scaling,
    whitening,
    shrinkage,
    distance,
    components: means.columns,
    fitness,
  } as Resolved<DEFESettings>;
}

export function warningsOf(
  settings: DEFESettings,
  { view: { rows } }: Training,
  { weighted, problem }: Staged,
  subspaces: readonly Subspace[],
): string[] {
  const warnings = [];
  const columns = weighted.columns.kept.length;
  const isTotal = problem.whiteningName === "total";
  if (problem.whiteningName === "none" && settings.whitening === "within") {
    warnings.push('No class has any spread, so there is nothing to whiten by: whitening is "none".');
  }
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
