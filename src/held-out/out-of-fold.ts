import { type Dense, pickRows, range, rowOf, sum, tabulate, zeros } from "../data/dense.js";
import { countClasses, pick } from "../data/labels.js";
import type { Steps } from "../data/steps.js";
import { thin } from "../heads/calibrate.js";
import { type ClassCalibration, calibrateClasses } from "../heads/class-offsets.js";
import { eigen } from "../kernels/algebra/eigen.js";
import type { Distance } from "../kernels/prototypes/distances.js";
import { RANK_TOLERANCE, rowSpace } from "../linalg/principal-axes.js";
import { coordinates, meanRow, meansByClass, scaleEachColumn, shiftRows, squaredLengths } from "../linalg/rows.js";
import type { WhiteningName } from "../ridge/whitening.js";
import { learnWhitening, type Scatter, type Whitening, whiten } from "../ridge/whitening.js";
import type { Split } from "./folds.js";

/** For each row x and prototype u, x·u and u·u under a whitening and prototypes that were learned without x. */
export interface OutOfFold {
  /** Rows × classes, as is `norms`. */
  readonly products: Dense;
  readonly norms: Dense;
}

/**
 * Leaves each row out in closed form. With r the row's residual and n the other rows of its class, the scatter loses
 * c·r·rᵀ (c = (n + 1)/n), which Sherman and Morrison's formula inverts; the centre moves by −a·r (a = 1/(n·L)), and
 * the row's own prototype by −r/n besides. `scores` is rows × axes.
 */
export function* leaveOneOut(
  scores: Dense,
  classOf: Int32Array,
  scatter: Scatter,
  whitening: Whitening,
): Steps<OutOfFold> {
  const rows = yield* whiten(scores, whitening);
  const means = yield* whiten(scatter.means, whitening);
  const products = yield* coordinates(rows, means);
  const amongMeans = yield* coordinates(means, means);
  const norms = zeros(rows.rows, means.rows);
  const classCount = means.rows;
  for (let i = 0; i < rows.rows; i++) {
    const own = classOf[i];
    const [row, mean, xu, uu] = [rowOf(rows, i), rowOf(means, own), rowOf(products, i), rowOf(norms, i)];
    let [rr, zr] = [0, 0];
    for (let j = 0; j < row.length; j++) {
      rr += (row[j] - mean[j]) * (row[j] - mean[j]);
      zr += (row[j] - mean[j]) * row[j];
    }
    const others = Math.max(scatter.counts[own] - 1, 1);
    const c = ((others + 1) / others) * whitening.leverage;
    const k = c / Math.max(1 - c * rr, Number.EPSILON);
    const a = 1 / (others * classCount);
    for (let j = 0; j < classCount; j++) {
      const b = j === own ? a - 1 / others : a;
      const rm = xu[j] - amongMeans.values[own * classCount + j];
      const ur = rm + b * rr;
      xu[j] += b * zr + a * ur + k * (zr + a * rr) * ur;
      uu[j] = Math.max(0, amongMeans.values[j * classCount + j] + b * (rm + ur) + k * ur * ur);
    }
    if (i % 256 === 0) yield;
  }
  return { products, norms };
}

/**
 * Holds out whole folds of `scores` (rows × axes), and learns the whitening again for each. Gives one result for each
 * shrinkage. `allMeans` is classes × axes.
 */
export function* leaveFoldsOut(
  scores: Dense,
  classOf: Int32Array,
  allMeans: Dense,
  folds: readonly Split[],
  name: WhiteningName,
  shrinkages: readonly number[],
): Steps<OutOfFold[]> {
  const classCount = allMeans.rows;
  const results = shrinkages.map(() => ({
    products: zeros(scores.rows, classCount),
    norms: zeros(scores.rows, classCount),
  }));
  for (const { train, test } of folds) {
    const known = pickRows(scores, train);
    const centre = meanRow(known);
    const { eigenvalues, axes } = yield* rowSpace(shiftRows(known, () => centre));
    if (eigenvalues.length === 0) continue;
    const counts = countClasses(pick(classOf, train), classCount);
    const foldMeans = yield* meansByClass(known, pick(classOf, train), classCount);
    // A class that lies wholly in this fold still needs a prototype.
    for (const index of range(classCount)) if (counts[index] === 0) rowOf(foldMeans, index).set(rowOf(allMeans, index));
    const means = yield* coordinates(
      shiftRows(foldMeans, () => centre),
      axes,
    );
    const unseen = yield* coordinates(
      shiftRows(pickRows(scores, test), () => centre),
      axes,
    );
    for (const [at, shrinkage] of shrinkages.entries()) {
      const whitening = yield* learnWhitening({ eigenvalues, means, counts }, name, shrinkage);
      const prototypes = yield* whiten(means, whitening);
      const { products, norms } = yield* against(yield* whiten(unseen, whitening), prototypes);
      for (const [i, row] of test.entries()) {
        rowOf(results[at].products, row).set(rowOf(products, i));
        rowOf(results[at].norms, row).set(rowOf(norms, i));
      }
    }
  }
  return results;
}

/** Rows that are already held out (rows × features), against fixed prototypes (classes × features). */
export function* against(rows: Dense, prototypes: Dense): Steps<OutOfFold> {
  const lengths = squaredLengths(prototypes);
  return {
    products: yield* coordinates(rows, prototypes),
    norms: tabulate(rows.rows, prototypes.rows, (_, j) => lengths[j]),
  };
}

/** How near each of the given rows is to each prototype (rows × classes), in units of the prototypes' mean squared length. */
export function nearness({ products, norms }: OutOfFold, rows: Int32Array, distance: Distance): Dense {
  const { columns } = products;
  const scores = zeros(rows.length, columns);
  const [xu, uu, values, isEuclidean] = [products.values, norms.values, scores.values, distance === "euclidean"];
  for (let i = 0, to = 0; i < rows.length; i++) {
    const first = rows[i] * columns;
    let total = 0;
    for (let at = first; at < first + columns; at++) total += uu[at];
    const unit = total / columns || 1;
    for (let at = first; at < first + columns; at++) {
      values[to++] = isEuclidean
        ? (xu[at] - uu[at] / 2) / unit
        : uu[at] > 0
          ? xu[at] / unit / Math.sqrt(uu[at] / unit)
          : 0;
    }
  }
  return scores;
}

/** What is known of the classes when rows are judged. */
export interface Judging {
  readonly classOf: Int32Array;
  /** The classes' rows in the whole table, by which small classes get offsets. Null for no offsets. */
  readonly offsetCounts: Int32Array | null;
}

/** The offsets and temperature that suit the given rows. */
export function calibrateOn(
  outOfFold: OutOfFold,
  { classOf, offsetCounts }: Judging,
  rows: Int32Array,
  distance: Distance,
): ClassCalibration {
  const some = thin(rows, outOfFold.products.columns);
  return calibrateClasses(nearness(outOfFold, some, distance), pick(classOf, some), offsetCounts);
}

/**
 * Held-out rows' distances to the prototypes (rows × classes), given the rows' squared lengths. Euclidean distances
 * are in units of the prototypes' root mean square length.
 */
export function relativeDistances({ products, norms }: OutOfFold, squares: Float64Array, distance: Distance): Dense {
  const result = zeros(products.rows, products.columns);
  for (const [row, xx] of squares.entries()) {
    const [xu, uu, line] = [rowOf(products, row), rowOf(norms, row), rowOf(result, row)];
    const unit = sum(uu) / uu.length || 1;
    for (let j = 0; j < line.length; j++) {
      line[j] =
        distance === "euclidean"
          ? Math.sqrt(Math.max(0, xx - 2 * xu[j] + uu[j]) / unit)
          : 1 - (xx > 0 && uu[j] > 0 ? xu[j] / Math.sqrt(xx) / Math.sqrt(uu[j]) : 0);
    }
  }
  return result;
}

/**
 * The same within the prototypes' span, from inner products alone: x·u (rows × classes), and u·v (classes × classes).
 */
export function* heldOutDistances(products: Dense, among: Dense, distance: Distance): Steps<Dense> {
  const { values, vectors } = yield* eigen(among);
  const inverseLengths = values.map((value) => (value > RANK_TOLERANCE * values[0] ? 1 / Math.sqrt(value) : 0));
  const points = scaleEachColumn(yield* coordinates(products, vectors), inverseLengths);
  const norms = tabulate(products.rows, among.rows, (_, j) => among.values[j * among.rows + j]);
  return relativeDistances({ products, norms }, squaredLengths(points), distance);
}
