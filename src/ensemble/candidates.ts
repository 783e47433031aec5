import { batches } from "../core/batches.js";
import type { FitContext } from "../core/context.js";
import type { Dense } from "../core/dense.js";
import { argmax, diagonalOf, range, stack, sum, zeros } from "../core/dense.js";
import type { Steps } from "../core/steps.js";
import { View } from "../core/view.js";
import type { ClassCalibration } from "../discriminant/class-offsets.js";
import { calibrateClasses, withOffsets } from "../discriminant/class-offsets.js";
import { weightColumns } from "../discriminant/column-weighting.js";
import { KERNELS } from "../discriminant/embedding.js";
import { nearness } from "../discriminant/out-of-fold.js";
import { MOST_LANDMARKS } from "../discriminant/radial-axes.js";
import { shrinkageOf } from "../discriminant/whitening.js";
import type { Chosen } from "../extraction/fit-chosen.js";
import { WEIGHTINGS } from "../extraction/plan.js";
import { scaleRows } from "../kernels/columns.js";
import { softmax } from "../kernels/math.js";
import { unbounded } from "../kernels/panel.js";
import type { Distance } from "../kernels/prototypes.js";
import { squaredLengths } from "../linalg/rows.js";
import { keptColumns } from "../models/column-map.js";
import { columnDeviations } from "../preprocess/deviations.js";
import type { FoldScores } from "./dual-lda.js";
import type { Recipe, RepresentationName } from "./recipes.js";
import { RECIPES } from "./recipes.js";
import type { Represented } from "./represent.js";
import { someColumnVaries } from "./represent.js";
import type { FoldsJob } from "./score-folds.js";
import { foldsTask, jobsFor, RIDGES } from "./score-folds.js";
import type { Trial } from "./trial.js";

/** An RBF model holds its training rows, up to this many. It is tried only if they come to at most so many values. */
const MOST_RADIAL_CELLS = 2_000_000;
const DISTANCES: readonly Distance[] = ["euclidean", "cosine"];

/** A recipe and a kernel, at the shrinkage, distance and temperature that suit the held-out rows best. */
export interface Candidate {
  readonly name: string;
  readonly represented: Represented;
  readonly chosen: Chosen;
  readonly calibration: ClassCalibration;
  /** At the chosen shrinkage. */
  readonly folds: readonly FoldScores[];
  /** Held-out answers × classes: the probabilities, less 1 at the true class. */
  readonly errors: Dense;
}

/** Scores every representation on the trial's folds, as tasks. */
export async function tryCandidates(
  tables: ReadonlyMap<RepresentationName, Represented>,
  trial: Trial,
  context: FitContext,
): Promise<Candidate[]> {
  const entries = [];
  for (const [name, represented] of tables) {
    const job = await context.run(planFolds(RECIPES[name], represented.view, trial));
    if (job !== null) entries.push({ name, represented, kernels: job.kernels, jobs: jobsFor(job) });
  }
  const outputs = await context.map(
    foldsTask,
    entries.flatMap(({ jobs }) => jobs),
    "trial",
  );

  const candidates: Candidate[] = [];
  for (const { name, represented, kernels, jobs } of entries) {
    const own = outputs.splice(0, jobs.length);
    for (const [at, kernel] of kernels.entries()) {
      const { ridge, distance, ...best } = await context.run(
        bestSetting(
          own.flatMap((output) => output[at]),
          trial,
        ),
      );
      const chosen = { scaling: RECIPES[name].scaling, kernel, shrinkage: shrinkageOf(ridge), distance };
      candidates.push({ name: kernel === "linear" ? name : `${name} (${kernel})`, represented, chosen, ...best });
    }
  }
  return candidates;
}

/** Null where the trial's rows are all alike. */
function* planFolds(recipe: Recipe, table: View, { rows, classOf, counts, folds }: Trial): Steps<FoldsJob | null> {
  const sample = table.selectRows(rows);
  if (!(yield* someColumnVaries(sample))) return null;
  const { kind, roots } = WEIGHTINGS[recipe.scaling];
  const { kept, scaling } = (yield* weightColumns({ view: sample, classOf, counts }, { kind: "none", roots })).columns;
  const centred = zeros(sample.rows, kept.length);
  for (const batch of batches(keptColumns(sample, kept))) {
    centred.values.set(scaleRows(batch.rows, unbounded(scaling)).values, batch.first * kept.length);
    yield;
  }
  const view = View.of(centred);
  const triesRadial = recipe.radial && Math.min(table.rows, MOST_LANDMARKS) * table.columns <= MOST_RADIAL_CELLS;
  return {
    view,
    deviations: yield* columnDeviations(view),
    classOf,
    classCount: counts.length,
    weighting: kind,
    kernels: triesRadial ? KERNELS : ["linear"],
    folds,
  };
}

/** The ridge and distance of least Brier score. `byFold` holds each fold's scores at each ridge. */
function* bestSetting(
  byFold: readonly FoldScores[][],
  { truth, counts }: Trial,
): Steps<{ ridge: number; distance: Distance } & Pick<Candidate, "calibration" | "folds" | "errors">> {
  const tried = [];
  for (const [at, ridge] of RIDGES.entries()) {
    const folds = byFold.map((scores) => scores[at]);
    const outOfFold = { products: stack(folds.map(({ products }) => products)), norms: stack(folds.map(normsOf)) };
    for (const distance of DISTANCES) {
      const scores = nearness(outOfFold, range(truth.length), distance);
      tried.push({ ridge, distance, folds, scores, calibration: calibrateClasses(scores, truth, counts) });
    }
    yield;
  }
  const { scores, ...best } = tried[argmax(tried.map(({ calibration }) => -calibration.brier))];
  const errors = softmax(withOffsets(scores, best.calibration.offsets), best.calibration.inverseTemperature);
  for (const [answer, own] of truth.entries()) errors.values[answer * errors.columns + own]--;
  return { ...best, errors };
}

/** The prototypes' squared lengths, once for each held-out row. */
function normsOf({ products, among }: FoldScores): Dense {
  const [norms, lengths] = [zeros(products.rows, products.columns), diagonalOf(among)];
  for (let row = 0; row < norms.rows; row++)
    norms.values.set(
      lengths.map((value) => Math.max(0, value)),
      row * norms.columns,
    );
  return norms;
}

/** The mean Brier score of the held-out answers. */
export function brierOf({ errors }: Candidate): number {
  return sum(squaredLengths(errors)) / errors.rows;
}
