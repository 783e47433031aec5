import { warnOfMixedUnits } from "../../columns/mixed-units.js";
import { distinctWeightings, type Weighted, weightColumns, weightEachWay } from "../../columns/weighting.js";
import type { Training } from "../../data/fit.js";
import type { Steps } from "../../data/steps.js";
import { warnOfSmallClass } from "../class-weight.js";
import { runStages, type Staged } from "../discriminant/stages.js";
import type { Plan } from "./plan.js";

/** The stages that DEFE runs before its search, and that BEFE's replicates share: for the plan's weighting and its rivals. */
export function stagePlan(training: Training, plan: Plan): Steps<Staged[]> {
  return runStages(training, weighAsPlanned(training, plan), plan, training.context);
}

function* weighAsPlanned(
  training: Training,
  { weighting, rivals, kernel, grid, asPublished }: Plan,
): Steps<Weighted[]> {
  const weighteds =
    rivals.length === 0
      ? [yield* weightColumns(training, weighting)]
      : distinctWeightings(yield* weightEachWay(training, [weighting.kind, ...rivals], weighting.roots));
  if (weighting.kind === "none")
    yield* warnOfMixedUnits(training, weighteds[0].columns, kernel === "linear" && grid.name !== "none");
  if (asPublished) warnOfSmallClass("the paper preset", training);
  return weighteds;
}
