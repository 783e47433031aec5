// How OnlineLDA scores rows, and what it learns for that by leaving each example of its sample out in turn.
import { type Dense, diagonalOf, sum, zeros } from "../../data/dense.js";
import type { Ranges } from "../../data/profile.js";
import type { Steps } from "../../data/steps.js";
import { View } from "../../data/view.js";
import { calibrate } from "../../heads/calibrate.js";
import { nearestDistances } from "../../heads/rejection.js";
import { columnRanges } from "../../kernels/algebra/columns.js";
import type { Distance } from "../../kernels/prototypes/distances.js";
import { meanRow } from "../../linalg/rows.js";
import { type Example, indicesIn, labelOf, type Memory, sampleOf, valuesOf, viewOf } from "./examples.js";
import { metricOf, type Products } from "./metric.js";

/** For a model with no example to leave out. */
const UNCALIBRATED_INVERSE_TEMPERATURE = 2;

export interface OnlineSettings {
  readonly shrinkage: number;
  readonly distance: Distance;
}

/** What the rule makes of some rows. Each matrix is rows × classes. */
export interface Judged {
  /** Higher for a nearer class. The probabilities are their softmax. */
  readonly scores: Dense;
  readonly cosine: Dense;
  /** In units of a typical example's distance from its class's mean. */
  readonly euclidean: Dense;
}

export interface OnlineRule {
  judge(view: View): Steps<Judged>;
  readonly inverseTemperature: number;
  /** The left-out examples' distances to their nearest class, ascending. */
  heldOut(distance: Distance): Float64Array;
}

/** Rows x and the class means m that each is judged by, whitened and measured from the mean of the means. */
interface Placed extends Products {
  /** Rows × classes: m·m. */
  readonly norms: Float64Array;
  /** Rows × classes: the examples behind each mean. */
  readonly counts: Float64Array;
}

export function* learnRule(memory: Memory, { shrinkage, distance }: OnlineSettings): Steps<OnlineRule> {
  const metric = yield* metricOf(memory, shrinkage);
  const toCentre = meanRow(metric.among);
  const { toMeans: among, squares: norms } = centre(
    { toMeans: metric.among, squares: diagonalOf(metric.among) },
    toCentre,
  );
  const place = (products: Products): Placed => {
    const eachRow = (line: ArrayLike<number>): Float64Array => {
      const values = new Float64Array(products.toMeans.values.length);
      for (let at = 0; at < values.length; at += line.length) values.set(line, at);
      return values;
    };
    return { ...centre(products, toCentre), norms: eachRow(norms), counts: eachRow(memory.counts) };
  };

  const { examples, classOf, copies } = leavable(memory);
  const isCalibrated = examples.length > 0;
  const left = place(
    isCalibrated ? yield* metric.ofExamples(examples) : { toMeans: zeros(0, 1), squares: new Float64Array(0) },
  );
  const noises = left.squares.map((_, row) => leaveOut(left, row, among, classOf[row], copies[row])).sort();
  const noise = noises[noises.length >> 1] ?? 0;
  const scale = { noise, spread: sum(norms) / norms.length, mostCount: Math.max(...memory.counts) };
  const held = judge(left, distance, scale);
  const limits = yield* limitsOf(memory);
  const sorted: Partial<Record<Distance, Float64Array>> = {};
  return {
    *judge(view): Steps<Judged> {
      const judged = judge(place(yield* metric.ofRows(view)), distance, scale);
      // Distances show a wild cell in full, for `reject` and `warningsFor`. It must not choose the class.
      const rows = view.toDense();
      if (!clamp(rows, limits)) return judged;
      return { ...judged, scores: judge(place(yield* metric.ofRows(View.of(rows))), distance, scale).scores };
    },
    inverseTemperature: isCalibrated
      ? calibrate(held.scores, classOf).inverseTemperature
      : UNCALIBRATED_INVERSE_TEMPERATURE,
    heldOut: (kind): Float64Array => (sorted[kind] ??= nearestDistances(held[kind]).sort()),
  };
}

/** Each column's range over the kept examples and the means, widened by the widest range of all. */
function* limitsOf({ examples, sums }: Memory): Steps<Ranges> {
  const means = sums === null ? [] : View.of(sums.means).lines;
  const { low, high } = yield* columnRanges(viewOf([...examples.map(valuesOf), ...means]));
  const margin = high.reduce((widest, value, column) => Math.max(widest, value - low[column]), 0);
  return { low: low.map((value) => value - margin), high: high.map((value) => value + margin) };
}

/** Moves each value to within its column's limits, in place. True if any moved. */
function clamp({ columns, values }: Dense, { low, high }: Ranges): boolean {
  let hasMoved = false;
  for (let at = 0; at < values.length; at++) {
    const value = Math.min(Math.max(values[at], low[at % columns]), high[at % columns]);
    hasMoved ||= value !== values[at];
    values[at] = value;
  }
  return hasMoved;
}

/** The distinct examples of the sample whose class has others too, and how many copies there are of each. */
export function leavable(memory: Memory): { examples: Example[]; classOf: Int32Array; copies: number[] } {
  const sample = sampleOf(memory.examples);
  const classOf = indicesIn(memory.classes, sample.map(labelOf));
  const [firsts, copies]: number[][] = [[], []];
  for (let first = 0, end = 0; first < sample.length; first = end) {
    while (sample[end]?.hash === sample[first].hash && classOf[end] === classOf[first]) end++;
    if (end - first >= memory.counts[classOf[first]]) continue;
    firsts.push(first);
    copies.push(end - first);
  }
  return { examples: firsts.map((at) => sample[at]), classOf: Int32Array.from(firsts, (at) => classOf[at]), copies };
}

/** Changes products, in place, to those measured from the mean of the means, whose products with the means are given. */
function centre(products: Products, toCentre: Float64Array): Products {
  const { rows, columns, values } = products.toMeans;
  const centreSquare = sum(toCentre) / columns;
  for (let row = 0, at = 0; row < rows; row++) {
    let own = 0;
    for (let j = 0; j < columns; j++) own += values[at + j];
    own /= columns;
    for (let j = 0; j < columns; j++) values[at++] += centreSquare - own - toCentre[j];
    products.squares[row] += centreSquare - 2 * own;
  }
  return products;
}

/**
 * Changes an example, in place, to what a model without it and its copies would see. With r its residual and g of its
 * class's n rows gone, the scatter loses c·r·rᵀ, c = g·n/(n − g), which Sherman and Morrison's formula inverts. The
 * class's mean moves by −r·g/(n − g), and the centre by that over the number of classes.
 * Returns the example's estimate of a new row's squared distance from the true mean of its class.
 */
function leaveOut(placed: Placed, row: number, among: Dense, own: number, copies: number): number {
  const { squares, norms, counts } = placed;
  const { columns, values: toMeans } = placed.toMeans;
  const first = row * columns;
  counts[first + own] -= copies;
  const others = counts[first + own];
  const rx = squares[row] - toMeans[first + own];
  const rr = Math.max(0, rx - toMeans[first + own] + norms[first + own]);
  const move = copies / others;
  const c = copies * (1 + move);
  const k = c / Math.max(1 - c * rr, Number.EPSILON);
  const a = move / columns;
  const movedRx = rx + a * rr;
  for (let j = 0; j < columns; j++) {
    const b = j === own ? a - move : a;
    const rm = toMeans[first + j] - among.values[own * columns + j];
    const movedRm = rm + b * rr;
    toMeans[first + j] += b * rx + a * movedRm + k * movedRx * movedRm;
    norms[first + j] += b * (rm + movedRm) + k * movedRm * movedRm;
  }
  squares[row] += a * (rx + movedRx) + k * movedRx * movedRx;
  return ((1 + move) * (1 + move) * rr * (1 + k * rr) * others) / (others + 1);
}

/**
 * A mean of n examples is too far from every row, by noise/n in squared distance, so a new class would seldom win. What
 * that exceeds the largest class's by is taken off first.
 *
 * The cosine is taken about a point that is off the centre by √(noise/2), at right angles to everything. About the
 * centre itself, it would have no meaning for one class, and would ignore how far out a row lies.
 */
function judge(
  { toMeans: { rows, columns, values: toMeans }, squares, norms, counts }: Placed,
  distance: Distance,
  { noise, spread, mostCount }: { noise: number; spread: number; mostCount: number },
): Judged {
  const judged = { scores: zeros(rows, columns), cosine: zeros(rows, columns), euclidean: zeros(rows, columns) };
  const lift = (noise || spread || 1) / 2;
  const unit = distance === "cosine" ? Math.sqrt(spread + lift) : spread + lift;
  const errors = new Float64Array(columns);
  for (let row = 0, at = 0; row < rows; row++) {
    for (let j = 0; j < columns; j++) errors[j] = noise * (1 / counts[at + j] - 1 / mostCount);
    const ofCentre = sum(errors) / columns / columns;
    const square = squares[row] - ofCentre;
    const length = Math.sqrt(Math.max(0, square) + lift);
    for (let j = 0; j < columns; j++, at++) {
      const product = toMeans[at] + errors[j] / columns - ofCentre;
      const norm = norms[at] - errors[j] * (1 - 2 / columns) - ofCentre;
      const along = (product + lift) / Math.sqrt(Math.max(0, norm) + lift);
      judged.scores.values[at] = (distance === "cosine" ? along : product - norm / 2) / unit;
      judged.cosine.values[at] = Math.max(0, 1 - along / length);
      judged.euclidean.values[at] = Math.sqrt(Math.max(0, square - 2 * product + norm) / (2 * lift));
    }
  }
  return judged;
}
