// An option of DEFE or BEFE is obeyed, or else a warning says why it was not.

import { WEIGHTINGS } from "../../columns/weighting.js";
import { show } from "../../data/errors.js";
import { namedNumber } from "../../data/options.js";
import type { Staged } from "../discriminant/stages.js";
import type { DEFESettings } from "./options.js";
import { changedSearchOptions, type Plan, switchedBy } from "./plan.js";
import type { Subspace } from "./replicate.js";

export function optionWarnings(
  settings: DEFESettings,
  plan: Plan,
  staged: Staged,
  subspaces: readonly Subspace[],
): string[] {
  return [...stageWarnings(settings, plan, staged), ...searchWarnings(settings, plan, subspaces)];
}

function stageWarnings(settings: DEFESettings, plan: Plan, { weighted, problem }: Staged): string[] {
  const warnings = [];
  const shrinkage = namedNumber(settings.shrinkage) ?? 1;
  if (settings.whitening === "none" && shrinkage !== 1) {
    warnings.push(`shrinkage is ${shrinkage}, but it has no effect under whitening "none". Leave one of the two out.`);
  } else if (problem.whiteningName === "none" && (settings.whitening === "within" || shrinkage !== 1)) {
    warnings.push('No class has any spread, so there is nothing to whiten by: whitening is "none".');
  }
  if (weighted.kind !== plan.weighting.kind && Object.hasOwn(WEIGHTINGS, settings.scaling)) {
    warnings.push(
      `No column's class means differ, so scaling ${show(settings.scaling)} only standardizes the columns.`,
    );
  }
  return warnings;
}

function searchWarnings(settings: DEFESettings, { search }: Plan, subspaces: readonly Subspace[]): string[] {
  const warnings: string[] = [];
  const changed = changedSearchOptions(settings);
  const unused = (names: readonly string[], reason: string): void => {
    const named = changed.filter((name) => names.includes(name));
    if (named.length > 0) warnings.push(`${named.join(", ")} had no effect, because ${reason}.`);
  };
  const option = switchedBy(settings);
  if (option !== undefined) {
    warnings.push(
      `This ${option} needs the paper's search, which runs in place of the tuned one and is usually less accurate. ` +
        `Leave ${option} out, or set validationRows to 1 to say that this is meant.`,
    );
  }
  if (settings.fitness === "custom") {
    warnings.push(
      'fitness "custom" only records that a model had a function, so eq. 15 was used. Pass the function itself.',
    );
  }
  if (!settings.evolve) {
    unused(changed, "evolve is false");
  } else if (search.kind === "overlap") {
    unused(["crossoverRate", "mutationRate"], "the search for a few components does not use the paper's genome");
  } else if (search.kind === "paper") {
    if (typeof search.fitness === "function") unused(["accuracyWeight"], "fitness replaces eq. 15");
    const held = Math.min(...subspaces.map(({ validationPerClass }) => validationPerClass ?? Number.POSITIVE_INFINITY));
    if (held === 0) {
      warnings.push(
        "No row could be set aside for validation, so no search ran. Give each class two rows, in different groups.",
      );
    } else if (held < search.validationPerClass) {
      warnings.push(
        `validationRows is ${search.validationPerClass}, but at most ${held} of a class could be set aside.`,
      );
    } else if (subspaces.every(({ provenance }) => provenance.history.length === 0)) {
      unused(["fitness", "accuracyWeight", "validationRows"], "the space has no direction to spare, and no search ran");
    }
  }
  return warnings;
}
