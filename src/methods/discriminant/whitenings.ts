import { rowOf, sum } from "../../data/dense.js";
import type { Steps } from "../../data/steps.js";
import { selectRows, type Table } from "../../data/table.js";
import { type Judging, judge, leastCostly } from "../../heads/fit-nearest.js";
import { innerFolds } from "../../held-out/folds.js";
import { type HeldOut, heldOutOf } from "../../held-out/held-out.js";
import { leavePointsOut } from "../../held-out/leave-one-out.js";
import { type ClassProducts, joinProducts, rescaled } from "../../held-out/products.js";
import type { Refitted } from "../../held-out/refit.js";
import type { Distance } from "../../kernels/prototypes/distances.js";
import { squaredLengths } from "../../linalg/rows.js";
import type { Sample } from "../../ridge/embedding.js";
import { productsByScatter } from "../../ridge/fold-products.js";
import { SHRINKAGES, shrinkageOf } from "../../ridge/penalty.js";
import { learnWhitening, type Whitening, type WhiteningName, whiten, withinSquares } from "../../ridge/whitening.js";

/** Cosine must lower the cost by this much, since Euclidean distance also tells how far out a row lies. */
const COSINE_MARGIN = 1e-4;
/** Among many classes, a stranger lies near the centre, and only its angle tells it apart. Euclidean distance must then gain this part of the Brier score. */
const EUCLIDEAN_PART = 0.25;
const MANY_CLASSES = 10;
/** Nearest mean after total whitening is LDA with next to no shrinkage, so LDA with this much gives its temperature. */
const STAND_IN_SHRINKAGE = shrinkageOf(0.003);

/** The ways to whiten that are to be tried. */
export interface WhiteningGrid {
  readonly name: WhiteningName;
  readonly shrinkages: readonly number[];
  /** Also tries no shrinkage where S_w is well estimated in every direction, which columns in small units may need. */
  readonly triesUnshrunk: boolean;
}

/** One way to whiten, and how the rows fare under it when they are held out. */
export interface Whitened {
  readonly shrinkage: number;
  /** The shrinkage of the LDA that the held-out rows met. */
  readonly standIn: number;
  readonly whitening: Whitening;
  /** One answer for each row of the sample, in order. */
  readonly heldOut: HeldOut<ClassProducts>;
  /** Where the column weights saw the held-out rows: answers from folds that learned them again. */
  readonly refitted?: Refitted;
}

/** A sample under each way to whiten. */
export interface Scored extends Sample {
  /** The whitening that was used: where no class has any spread, "within" becomes "none". */
  readonly whiteningName: WhiteningName;
  readonly tried: readonly Whitened[];
  /** Whether the rows were held out by group, and not one at a time. */
  readonly grouped: boolean;
}

/** The grid for a named shrinkage, or with null the one that held-out rows choose from. */
export function gridOf(
  name: WhiteningName,
  shrinkage: number | null,
  shrinkages: readonly number[] = SHRINKAGES,
): WhiteningGrid {
  if (shrinkage === null && name !== "total") return { name, shrinkages, triesUnshrunk: true };
  return { name, shrinkages: [shrinkage ?? 0], triesUnshrunk: false };
}

/** Whitens the sample in each way, and holds its rows out: one at a time, or by the groups that `seed` puts in folds. */
export function* scoreWhitenings(table: Table, sample: Sample, grid: WhiteningGrid, seed: number): Steps<Scored> {
  const { scores, classOf, scatter } = sample;
  const { counts, eigenvalues } = scatter;
  const name = grid.name === "within" && withinSquares(scatter) === 0 ? "none" : grid.name;
  const isWellEstimated = scores.rows - counts.length > 2 * eigenvalues.length;
  const shrinkages =
    name === "none" ? [1] : [...grid.shrinkages, ...(grid.triesUnshrunk && isWellEstimated ? [0] : [])];
  const standIns = name === "total" ? shrinkages.map((value) => Math.max(value, STAND_IN_SHRINKAGE)) : shrinkages;
  const folds = table.groupOf && innerFolds(selectRows(table, sample.rows), { seed });
  const byFold = [];
  for (const fold of folds?.folds ?? []) byFold.push(yield* productsByScatter(scores, classOf, fold, standIns));

  const tried: Whitened[] = [];
  for (const [at, shrinkage] of shrinkages.entries()) {
    const whitening = yield* learnWhitening(scatter, name, shrinkage);
    const judged = name === "total" ? yield* learnWhitening(scatter, "within", standIns[at]) : whitening;
    const means = yield* whiten(scatter.means, judged);
    const leftOut = yield* leavePointsOut(yield* whiten(scores, judged), { classOf, counts }, means, judged.leverage);
    if (folds !== null) {
      const answers = rescaled(joinProducts(byFold.map((results) => results[at])), sum(squaredLengths(means)));
      takeAnswers(leftOut, heldOutOf(folds, answers));
    }
    tried.push({ shrinkage, standIn: standIns[at], whitening, heldOut: leftOut });
  }
  return { ...sample, whiteningName: name, tried, grouped: folds !== null };
}

/** Puts the folds' answers in their rows' places. A row that no fold held out keeps its answer, but judges no head. */
function takeAnswers(all: HeldOut<ClassProducts>, { rows, counts, answers }: HeldOut<ClassProducts>): void {
  all.counts.values.fill(0);
  for (const [answer, row] of rows.entries()) {
    rowOf(all.counts, row).set(rowOf(counts, answer));
    for (const part of ["products", "norms"] as const) rowOf(all.answers[part], row).set(rowOf(answers[part], answer));
  }
}

/** Of one distance or both, that of least cost. With no spread in any class, the first. */
export function chooseDistance(
  { tried, scatter }: Scored,
  distances: readonly Distance[],
  asPublished: boolean,
): Distance {
  if (distances.length === 1 || withinSquares(scatter) === 0) return distances[0];
  const [euclidean, cosine] = (["euclidean", "cosine"] as const).map((distance) =>
    leastCostly(
      tried.map(({ heldOut }) => judge(heldOut, { distance, asPublished }).calibration),
      (calibration) => calibration,
    ),
  );
  const lead = scatter.counts.length < MANY_CLASSES ? 0 : EUCLIDEAN_PART * cosine.brier;
  return cosine.cost + COSINE_MARGIN - lead < euclidean.cost ? "cosine" : "euclidean";
}

/** The whitening of least cost on the given rows of the sample. */
export function bestWhitened(scored: Scored & Judging, rows: Int32Array): Whitened {
  return leastCostly(scored.tried, ({ heldOut }) => judge(heldOut, scored, rows).calibration);
}
