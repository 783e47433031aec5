import { type Dense, tabulate } from "../../data/dense.js";
import type { Steps } from "../../data/steps.js";
import { fittingKernels } from "../fitting.js";
import type { WithinCovariance } from "./forward-table.js";

/** Added to every variance, so that a column with none within the classes can be picked too. */
export const RIDGE = 1e-9;
const OVERLAP_SCRATCH_BYTES = 2048;

/** Two classes, and the squared Mahalanobis distance between them on the columns picked so far. */
export interface ClassPair {
  readonly first: number;
  readonly second: number;
  readonly distance: number;
}

/**
 * A Cholesky decomposition of the shrunk covariance, one chosen pivot at a time. It keeps what is left of each column's
 * variance and class means once the picked columns have explained what they can.
 */
export class PivotedCholesky {
  /** For each pick, where the class means lie along its whitened axis. */
  readonly positions: Float64Array[] = [];
  readonly #covariance: WithinCovariance;
  readonly #offDiagonal: number;
  readonly #means: number;
  readonly #variance: number;
  readonly #factors: number;
  readonly #factorAddresses: number;
  readonly #overlaps: number;
  readonly #pivots: { column: number; deviation: number; earlier: Float64Array }[] = [];

  /** The covariance is multiplied by `offDiagonal`, and given the `diagonal`. There is room for `count` picks. */
  constructor(covariance: WithinCovariance, diagonal: Float64Array, offDiagonal: number, count: number) {
    const { arena, width } = covariance.table;
    const cells = covariance.classes * width;
    this.#covariance = covariance;
    this.#offDiagonal = offDiagonal;
    this.#means = arena.reserve(8 * cells);
    arena.f64(this.#means, cells).set(arena.f64(covariance.means, cells));
    this.#variance = arena.put(new Float64Array(width).map((_, j) => (diagonal[j] ?? 0) + RIDGE));
    this.#factors = arena.allocate(8 * count * width);
    this.#overlaps = arena.reserve(8 * width);
    // A new factor combines the pick's covariances, for which the row of overlaps is borrowed, with the earlier factors.
    const rows = Array.from({ length: count }, (_, k) => this.#factors + 8 * width * k);
    this.#factorAddresses = arena.put(Uint32Array.of(this.#overlaps, ...rows));
  }

  /** Gives its memory back, with all that was allocated after it. */
  release(): void {
    this.#covariance.table.arena.top = this.#means;
  }

  /** The pairs' summed overlap, were each column picked next. The array is valid until the next call. */
  overlaps(pairs: readonly ClassPair[]): Float64Array {
    const { arena, width, columns } = this.#covariance.table;
    const floor = arena.top;
    const meanOf = (c: number): number => this.#means + 8 * width * c;
    const addresses = arena.put(
      Uint32Array.from(pairs.flatMap(({ first, second }) => [meanOf(first), meanOf(second)])),
    );
    const distances = arena.put(Float64Array.from(pairs, ({ distance }) => distance));
    const scratch = arena.reserve(OVERLAP_SCRATCH_BYTES);
    fittingKernels(arena).overlapOfColumns(
      addresses,
      distances,
      pairs.length,
      this.#variance,
      width,
      scratch,
      this.#overlaps,
    );
    arena.top = floor;
    return arena.f64(this.#overlaps, columns);
  }

  /** Picks a column, and gives the class means' positions along what it adds. */
  *pick(column: number): Steps<Float64Array> {
    const { table, classes } = this.#covariance;
    const { arena, width } = table;
    const done = this.#pivots.length;
    yield* this.#covariance.row(column, this.#overlaps);
    const down = (address: number, length: number): Float64Array =>
      new Float64Array(length).map((_, row) => arena.f64(address + 8 * (row * width + column), 1)[0]);
    const deviation = Math.sqrt(down(this.#variance, 1)[0]);
    const earlier = down(this.#factors, done);
    const positions = down(this.#means, classes).map((mean) => mean / deviation);
    const factor = this.#factors + 8 * width * done;
    const floor = arena.top;
    const weights = Float64Array.of(this.#offDiagonal, ...earlier.map((entry) => -entry)).map((w) => w / deviation);
    fittingKernels(arena).addRows(this.#factorAddresses, arena.put(weights), done + 1, width, factor);
    fittingKernels(arena).eliminateColumn(
      factor,
      arena.put(positions),
      classes,
      width,
      RIDGE,
      this.#variance,
      this.#means,
    );
    arena.top = floor;
    this.#pivots.push({ column, deviation, earlier });
    this.positions.push(positions);
    return positions;
  }

  /** The squared Mahalanobis distance of some rows of the table to each class mean, on the picks: rows × classes. */
  distances(rows: readonly number[]): Dense {
    const { table, classes } = this.#covariance;
    const whitened: Float64Array[] = [];
    for (const { column, deviation, earlier } of this.#pivots) {
      const values = table.column(column);
      const explained = (at: number): number => earlier.reduce((total, entry, k) => total + entry * whitened[k][at], 0);
      whitened.push(Float64Array.from(rows, (row, at) => (values[row] - explained(at)) / deviation));
    }
    return tabulate(rows.length, classes, (at, c) => {
      let total = 0;
      for (let k = 0; k < whitened.length; k++) {
        const gap = whitened[k][at] - this.positions[k][c];
        total += gap * gap;
      }
      return total;
    });
  }
}
