// Partial least squares for one target. The table is never deflated: each new score is made orthogonal to the earlier
// ones, which gives the same components. So several sets of training rows can share each pass over the table.
import { addScaled, argmax, asRow, dot, rowOf, stack, sum } from "../../data/dense.js";
import type { Steps } from "../../data/steps.js";
import { multiply, type Operand, transposed } from "../../kernels/algebra/product.js";

/** A component is only rounding where its score keeps less than this part of its sum of squares, or of the first's. */
const LEAST_SQUARES = 1e-20;

/** The components that one set of training rows has so far. */
export class Components {
  /** Each is of all the rows, centred on the training rows. */
  readonly #scores: Float64Array[] = [];
  /** The same with 0 at the other rows, over the training rows' sum of squares. */
  readonly #duals: Float64Array[] = [];
  /** 1 at the training rows. */
  readonly #mask: Float64Array;
  #firstSquares = 0;
  /** For each component, the columns' weights that give its score. Kept only where all rows train. */
  readonly rotations: Float64Array[] = [];
  /** The prediction is the mean target, and the sum of each score times its loading. */
  readonly loadings: number[] = [];
  /** The truth less the prediction, for all the rows. */
  readonly residuals: Float64Array;

  constructor(values: Float64Array, rows: Int32Array) {
    this.#mask = new Float64Array(values.length);
    for (const row of rows) this.#mask[row] = 1;
    this.residuals = this.#centred(values);
  }

  #centred(values: Float64Array): Float64Array {
    const mean = dot(values, this.#mask) / sum(this.#mask);
    return values.map((value) => value - mean);
  }

  #masked(values: Float64Array): Float64Array {
    return values.map((value, row) => value * this.#mask[row]);
  }

  /** The training rows' residuals, with 0 at the others. */
  get unexplained(): Float64Array {
    return ofUnitLength(this.#masked(this.residuals));
  }

  /** Adds the component of these column weights and their scores, unless the rows have no direction left. */
  add(weights: Float64Array, given: Float64Array): void {
    const [score, rotation] = [this.#centred(given), this.#mask.includes(0) ? null : weights.slice()];
    const before = Math.max(this.#firstSquares, dot(score, this.#masked(score)));
    // A second pass removes what rounding left in the first.
    for (let pass = 0; pass < 2; pass++) {
      for (const [at, dual] of this.#duals.entries()) {
        const share = dot(score, dual);
        addScaled(score, this.#scores[at], -share);
        if (rotation) addScaled(rotation, this.rotations[at], -share);
      }
    }
    const own = this.#masked(score);
    const squares = dot(own, own);
    if (!(squares > LEAST_SQUARES * before)) return;
    this.#firstSquares ||= squares;
    const dual = own.map((value) => value / squares);
    const loading = dot(this.residuals, dual);
    addScaled(this.residuals, score, -loading);
    this.#scores.push(score);
    this.#duals.push(dual);
    this.loadings.push(loading);
    if (rotation) this.rotations.push(rotation);
  }
}

function ofUnitLength(values: Float64Array): Float64Array {
  const length = Math.sqrt(dot(values, values)) || 1;
  return values.map((value) => value / length);
}

/** Gives each set one more component. Its weights have length 1, and the largest of them is positive. */
export function* addComponent(rows: Operand, sets: readonly Components[]): Steps<void> {
  const weights = yield* multiply(stack(sets.map((set) => asRow(set.unexplained))), rows);
  for (let at = 0; at < weights.rows; at++) {
    const own = ofUnitLength(rowOf(weights, at));
    const sign = Math.sign(own[argmax(own.map(Math.abs))]);
    rowOf(weights, at).set(own.map((value) => sign * value));
  }
  const scores = yield* multiply(weights, transposed(rows));
  for (const [at, set] of sets.entries()) set.add(rowOf(weights, at), rowOf(scores, at));
}
