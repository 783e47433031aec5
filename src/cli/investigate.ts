import { Pipeline } from "../compose/pipeline/fit.js";
import type { EstimatorDescription } from "../data/estimator.js";
import type { Data, Estimator, Label } from "../data/interfaces.js";
import { DEFAULT_SEED } from "../data/random.js";
import { toView } from "../data/to-view.js";
import { neverPredictedNote } from "../evaluation/baseline.js";
import { type Compared, compare } from "../evaluation/compare.js";
import { type PermutationTest, permutationTest } from "../evaluation/permutation-test.js";
import { runOptionsFor } from "../io/model-input.js";
import { hasTrait } from "../registry.js";
import type { Findings } from "./findings.js";
import type { Labelled } from "./input.js";
import { findKeyColumns } from "./key-columns.js";
import { METRICS } from "./methods.js";
import { runJob, under } from "./progress.js";
import type { Study } from "./study.js";

/** The flags that decide how much there is to work out. */
export interface InquiryFlags {
  metric?: string;
  priors?: "training" | "equal";
  positive?: Label;
  seed?: number;
  group?: string | number;
  permutations?: number;
  report?: string;
  importance?: string;
}

/** Up to this many splits, the report is given their models. Past it, the report fits a few of them again. */
const MOST_MODELS_KEPT = 10;

/** Does all the fitting of `evaluate`. `training` is the study's data, less any second cohort. */
export function investigate(
  estimators: Readonly<Record<string, Estimator>>,
  study: Study,
  training: Labelled,
  flags: InquiryFlags,
): Promise<Findings> {
  const { dataset, splits, design } = study;
  const { X, y } = dataset;
  const { seed = DEFAULT_SEED, permutations: shuffles } = flags;
  const metric = METRICS[flags.metric ?? (dataset.numbers ? "rmse" : "accuracy")];
  const isCohort = design.kind === "cohort";
  const keepModels = isCohort || (flags.report !== undefined && splits.length <= MOST_MODELS_KEPT);

  return runJob(async (run) => {
    const shared = { splits, metric, priors: flags.priors, positive: flags.positive, ...runOptionsFor(dataset) };
    const comparison = await compare(estimators, X, y, { ...shared, ...run, keepModels });
    const permutations: Record<string, PermutationTest> = {};
    for (const [name, estimator] of shuffles === undefined ? [] : Object.entries(estimators)) {
      const options = { ...shared, ...under(name, run), permutations: shuffles, seed };
      permutations[name] = await permutationTest(estimator, X, y, options);
    }

    let keyColumns = null;
    if (dataset.imageSize === undefined || flags.importance !== undefined) {
      const best = comparison.methods.find(({ name }) => name === comparison.best) as Compared;
      const model = isCohort
        ? best.models?.[0]
        : await explainingPart(estimators[best.name], best)?.fit(X, y, {
            ...runOptionsFor(dataset),
            ...under("all rows", run),
          });
      keyColumns = findKeyColumns(best.name, model ?? null, training);
    }

    const cohort = isCohort ? toView(X, { missing: true }).selectRows(splits[0].test) : null;
    const warnings = Object.fromEntries(comparison.methods.map((method) => [method.name, warningsOf(method, cohort)]));
    const groupSource = flags.group?.toString();
    return { ...study, estimators, metric, seed, groupSource, comparison, permutations, warnings, keyColumns };
  });
}

/** An ensemble's own model says nothing of columns, so only the first steps, which keep or pick columns, need a fit on all the rows. */
function explainingPart(estimator: Estimator, { folds }: Compared): Estimator | null {
  const { choices } = folds[0];
  if (choices.length === 0 || choices.some(({ kind }) => kind !== "member")) return estimator;
  const steps = (estimator instanceof Pipeline ? estimator.options.steps : []) as (Estimator & EstimatorDescription)[];
  const end = steps.findIndex(({ method }) => !hasTrait(method, "keeps-columns") && !hasTrait(method, "selects"));
  return end > 0 ? new Pipeline(steps.slice(0, end)) : null;
}

function warningsOf(method: Compared, cohort: Data | null): string[] {
  const [model] = (method.models ?? []) as { warningsFor(X: Data): string[] }[];
  const onCohort =
    cohort === null ? [] : model.warningsFor(cohort).map((warning) => `In the second cohort: ${warning}`);
  const missed = neverPredictedNote(method.name, method);
  return [...method.warnings, ...onCohort, ...(missed === null ? [] : [missed])];
}
