import { EvofeatError } from "../data/errors.js";
import type { Estimator, Label, Progress, RunOptions } from "../data/interfaces.js";
import type { Compared } from "../evaluation/compare.js";
import { compare } from "../evaluation/compare.js";
import type { PermutationTest } from "../evaluation/permutation-test.js";
import { permutationTest } from "../evaluation/permutation-test.js";
import { runOptionsFor } from "../io/model-input.js";
import type { WholeFindings } from "./findings.js";
import type { GatherOptions } from "./gather.js";
import { gatherFindings } from "./gather.js";
import type { Study } from "./study.js";

export interface Inquiry extends Omit<GatherOptions, "estimators" | "design" | "leaks" | "failures" | "permutations"> {
  readonly priors?: "training" | "equal";
  readonly positive?: Label;
  /** The shuffles of the labels that each method is tested against. */
  readonly shuffles?: number;
  /** Whether a method that cannot be fitted is left out, with a note. Otherwise its error ends the study. */
  readonly goesOn?: boolean;
}

/** Up to this many splits, their models are kept for the plots. Past it, a few are fitted again. */
const MOST_MODELS_KEPT = 10;

/** Compares the methods, and gives all that there is to say of them. */
export async function investigate(
  estimators: Readonly<Record<string, Estimator>>,
  { dataset, splits, design, leaks }: Study,
  inquiry: Inquiry,
): Promise<WholeFindings> {
  const { X, y } = dataset;
  const {
    onProgress,
    signal,
    workers,
    priors,
    positive,
    shuffles,
    seed,
    isDrawn = true,
    metric = dataset.numbers ? "rmse" : "accuracy",
  } = inquiry;
  const shared = { splits, metric, priors, positive, onProgress, signal, workers, ...runOptionsFor(dataset) };
  const keepModels = design.kind === "cohort" || (isDrawn && splits.length <= MOST_MODELS_KEPT);
  const [compared, errors]: [Compared[], EvofeatError[]] = [[], []];
  for (const [name, estimator] of Object.entries(estimators)) {
    try {
      compared.push(...(await compare({ [name]: estimator }, X, y, { ...shared, keepModels })).methods);
    } catch (error) {
      if (!inquiry.goesOn || !(error instanceof EvofeatError) || error.code === "ABORTED") throw error;
      errors.push(error);
    }
  }
  if (compared.length === 0) throw errors[0];
  const permutations = new Map<string, PermutationTest>();
  for (const { name } of shuffles === undefined ? [] : compared) {
    permutations.set(
      name,
      await permutationTest(estimators[name], X, y, {
        ...shared,
        ...under(name, shared),
        permutations: shuffles,
        seed,
      }),
    );
  }
  const failures = errors.map(({ message }) => `A method is missing, since it could not be fitted. ${message}`);
  return gatherFindings(dataset, compared, { ...inquiry, metric, estimators, design, leaks, failures, permutations });
}

/** The same run options, with progress shown as that of a named part. */
export function under(name: string, { onProgress, workers }: RunOptions): Pick<RunOptions, "onProgress" | "workers"> {
  const report = (progress: Progress): void => onProgress?.({ ...progress, path: [name, ...progress.path] });
  return { workers, onProgress: onProgress && report };
}
