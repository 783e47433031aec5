// Leaving a row out of shrinkage LDA, in closed form.

import { type Dense, diagonalOf, pickRows, range, rowOf, sum, zeros } from "../data/dense.js";
import { type Encoded, encodeLabels } from "../data/labels.js";
import type { Steps } from "../data/steps.js";
import { coordinates, meanRow, squaredLengths } from "../linalg/rows.js";
import type { Products } from "../ridge/path.js";
import type { HeldOut } from "./held-out.js";
import type { ClassProducts } from "./products.js";

/** Rows against class means, whitened and measured from the mean of the means. */
export interface Placed extends ClassProducts, Products {}

/** The class means, whitened and measured from their own mean. */
export interface Means {
  /** One mean's products with all of them. */
  productsOf(own: number): Float64Array;
  readonly norms: Float64Array;
  /** The rows behind each. */
  readonly counts: Int32Array;
}

export interface LeftOut extends HeldOut<Placed> {
  /** Each row's estimate of a new row's squared distance from the true mean of its class. */
  readonly spreads: Float64Array;
}

/** From the products among the means, which this centres in place. `centre` does the same for rows. */
export function centreMeans(among: Dense, counts: Int32Array): Means & { centre(rows: Products): Products } {
  const toCentre = meanRow(among);
  const { squares: norms } = centre({ products: among, squares: diagonalOf(among) }, toCentre);
  return { productsOf: (own) => rowOf(among, own), norms, counts, centre: (rows) => centre(rows, toCentre) };
}

/** Changes products, in place, to those measured from the mean of the means, whose products with the means are given. */
function centre(rows: Products, toCentre: Float64Array): Products {
  const { columns, values } = rows.products;
  const centreSquare = sum(toCentre) / columns;
  for (let row = 0, at = 0; row < rows.squares.length; row++) {
    let own = 0;
    for (let j = 0; j < columns; j++) own += values[at + j];
    own /= columns;
    for (let j = 0; j < columns; j++) values[at++] += centreSquare - own - toCentre[j];
    rows.squares[row] += centreSquare - 2 * own;
  }
  return rows;
}

/** A line for each of `rows` rows. */
export function repeatRow(line: ArrayLike<number>, rows: number): Dense {
  const result = zeros(rows, line.length);
  for (let row = 0; row < rows; row++) result.values.set(line, row * line.length);
  return result;
}

/**
 * Changes training rows' products, in place, to what a model without the row and its `copies` would see. With r the row's
 * residual and g of its class's n rows gone, the scatter loses c·r·rᵀ, c = g·n/(n − g), which Sherman and Morrison's
 * formula inverts. The class's mean moves by −r·g/(n − g), and the centre by that over the number of classes.
 * A residual adds leverage·r·rᵀ to the matrix that was whitened by, so the leverage is 0 where there is no whitening.
 */
export function leaveOneOut(
  placed: Products,
  { rows, truth, copies }: Pick<HeldOut<unknown>, "rows" | "truth"> & { readonly copies?: readonly number[] },
  means: Means,
  leverage: number,
): LeftOut {
  const [norms, counts] = [means.norms, means.counts].map((line) => repeatRow(line, truth.length));
  const { squares } = placed;
  const spreads = squares.map((_, row) => {
    const [own, gone] = [truth[row], copies?.[row] ?? 1];
    const [xu, uu, uv] = [rowOf(placed.products, row), rowOf(norms, row), means.productsOf(own)];
    rowOf(counts, row)[own] -= gone;
    // A class's only row has no residual, and so changes nothing.
    const others = Math.max(1, means.counts[own] - gone);
    const rx = squares[row] - xu[own];
    const rr = Math.max(0, rx - xu[own] + uu[own]);
    const move = gone / others;
    const c = gone * (1 + move) * leverage;
    const k = c / Math.max(1 - c * rr, Number.EPSILON);
    const a = move / xu.length;
    const movedRx = rx + a * rr;
    for (let j = 0; j < xu.length; j++) {
      const b = j === own ? a - move : a;
      const rm = xu[j] - uv[j];
      const movedRm = rm + b * rr;
      xu[j] += b * rx + a * movedRm + k * movedRx * movedRm;
      uu[j] += b * (rm + movedRm) + k * movedRm * movedRm;
    }
    squares[row] += a * (rx + movedRx) + k * movedRx * movedRx;
    return ((1 + move) * (1 + move) * rr * (1 + k * rr) * others) / (others + 1);
  });
  return { rows, truth, counts, answers: { ...placed, norms }, spreads };
}

/** The same for rows and means that are given as coordinates, whitened and measured from the mean of the means. */
export function* leavePointsOut(
  points: Dense,
  { classOf, counts, copies }: Pick<Encoded, "classOf" | "counts"> & { readonly copies?: readonly number[] },
  means: Dense,
  leverage: number,
): Steps<LeftOut> {
  const present = encodeLabels(classOf).classes;
  const among = yield* coordinates(pickRows(means, present), means);
  const lines = new Map(present.map((own, at) => [own, rowOf(among, at)]));
  return leaveOneOut(
    { products: yield* coordinates(points, means), squares: squaredLengths(points) },
    { rows: range(points.rows), truth: classOf, copies },
    { productsOf: (own) => lines.get(own) as Float64Array, norms: squaredLengths(means), counts },
    leverage,
  );
}
