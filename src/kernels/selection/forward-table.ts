// Forward selection's table. It stays in Wasm memory, and every fold and shrinkage reads it there.

import { argmax, sum } from "../../data/dense.js";
import type { Steps } from "../../data/steps.js";
import type { View } from "../../data/view.js";
import { type Arena, roundUp, withArenaSteps } from "../arena.js";
import { fittingKernels } from "../fitting.js";
import { panelLoader, type Scaling } from "../panel.js";
import { winsorizer } from "./winsorize.js";

/** A variance of standardised values that is below this may be only rounding. */
const ROUNDING = 1e-12;
const CELLS_PER_STEP = 1 << 21;
/** The most values that the covariances of picked columns may take while they wait for the next shrinkage: 64 MiB. */
const MOST_KEPT_CELLS = 1 << 23;

/** Some rows of the table, with their classes numbered from 0. No class is empty. */
export interface Sample {
  readonly rows: readonly number[];
  readonly classOf: Int32Array;
  readonly counts: Int32Array;
}

/** Rows × columns in memory. A row is padded with a zero to an even width. */
export class ForwardTable {
  readonly arena: Arena;
  readonly rows: number;
  readonly columns: number;
  readonly width: number;
  readonly #cells: number;

  constructor(arena: Arena, { rows, columns }: View) {
    this.arena = arena;
    this.rows = rows;
    this.columns = columns;
    this.width = roundUp(columns, 2);
    this.#cells = arena.allocate(8 * rows * this.width);
  }

  addressOf(row: number): number {
    return this.#cells + 8 * this.width * row;
  }

  /** A copy of one column. */
  column(column: number): Float64Array {
    const cells = this.arena.f64(this.#cells, this.rows * this.width);
    const values = new Float64Array(this.rows);
    for (let row = 0; row < this.rows; row++) values[row] = cells[row * this.width + column];
    return values;
  }

  /** Calls `visit` for each row from 0 up to `count`, and yields every few milliseconds. */
  *eachRow(count: number, visit: (row: number) => void): Steps<void> {
    const rowsPerStep = Math.ceil(CELLS_PER_STEP / this.width);
    for (let row = 0; row < count; row++) {
      visit(row);
      if ((row + 1) % rowsPerStep === 0) yield;
    }
  }

  /** Pulls in each column's heavy tails, in whichever way raises the column's `merit` most, if any does. */
  *winsorize(merit: (values: Float64Array) => number): Steps<void> {
    const { arena, rows, width } = this;
    const winsorize = winsorizer(arena, rows);
    const cells = arena.f64(this.#cells, rows * width);
    const columnsPerStep = Math.ceil(CELLS_PER_STEP / 16 / rows);
    for (let column = 0; column < this.columns; column++) {
      const versions = winsorize(this.#cells + 8 * column, width);
      if (versions.length > 0) {
        const all = [this.column(column), ...versions];
        const best = all[argmax(all.map(merit))];
        for (let row = 0; row < rows; row++) cells[row * width + column] = best[row];
      }
      if ((column + 1) % columnsPerStep === 0) yield;
    }
  }

  /** Centres each column and multiplies it by its factor. `factorsOf` is given the columns' deviations. */
  *standardize(factorsOf: (deviations: Float64Array) => Float64Array): Steps<void> {
    const { arena, rows, columns } = this;
    const rescale = (centre: Float64Array, factor: Float64Array): Steps<void> => {
      const [centreAt, factorAt] = [arena.put(centre), arena.put(factor)];
      return this.eachRow(rows, (row) =>
        arena.kernels.scaleColumns(this.addressOf(row), 1, columns, false, 0, centreAt, factorAt),
      );
    };
    // Measured from one of its own values, a column's mean square is at most N times its variance, so one pass will do.
    yield* rescale(arena.f64(this.#cells, columns).slice(), new Float64Array(columns).fill(1));
    const all = Array.from({ length: rows }, (_, row) => row);
    const { means, scatter } = yield* this.moments({
      rows: all,
      classOf: new Int32Array(rows),
      counts: Int32Array.of(rows),
    });
    const deviations = scatter.subarray(0, columns).map((squares) => Math.sqrt(squares / rows));
    yield* rescale(arena.f64(means, columns).slice(), factorsOf(deviations));
  }

  /** The address of a sample's class means, classes × width, and each column's sum of squares about them. */
  *moments({ rows, classOf, counts }: Sample): Steps<{ means: number; scatter: Float64Array }> {
    const { arena, width } = this;
    const classes = arena.put(classOf);
    const means = arena.allocate(8 * counts.length * width);
    const squares = arena.allocate(8 * width);
    yield* this.eachRow(rows.length, (at) =>
      arena.kernels.addMoments(this.addressOf(rows[at]), 1, width, classes + 4 * at, means, width, squares),
    );
    const scatter = arena.f64(squares, width).slice();
    for (const [c, count] of counts.entries()) {
      const mean = arena.f64(means + 8 * width * c, width);
      for (let j = 0; j < width; j++) {
        mean[j] /= count;
        scatter[j] = Math.max(0, scatter[j] - count * mean[j] * mean[j]);
      }
    }
    return { means, scatter };
  }

  /** Lends the within-class covariance of some rows, and then takes its memory back. */
  *withSample<T>(sample: Sample, work: (covariance: WithinCovariance) => Steps<T>): Steps<T> {
    const floor = this.arena.top;
    const result = yield* work(new WithinCovariance(this, sample, yield* this.moments(sample)));
    this.arena.top = floor;
    return result;
  }
}

/** Lends a scaled copy of a view. */
export function withForwardTable<T>(view: View, scaling: Scaling, work: (table: ForwardTable) => Steps<T>): Steps<T> {
  return withArenaSteps(function* (arena) {
    const table = new ForwardTable(arena, view);
    const load = panelLoader(arena, view, scaling);
    yield* table.eachRow(view.rows, (row) =>
      load({ row, rows: 1, column: 0, columns: view.columns }, table.addressOf(row)),
    );
    return yield* work(table);
  });
}

/** The within-class covariance of a sample. Only its diagonal and the rows that are asked for are ever computed. */
export class WithinCovariance {
  readonly table: ForwardTable;
  readonly classes: number;
  /** The address of the class means, classes × width. */
  readonly means: number;
  /** One a column of the table. */
  readonly variances: Float64Array;
  /** Of the variances that are more than rounding, or 0 if none is. */
  readonly medianVariance: number;
  readonly #sample: Sample;
  readonly #freedom: number;
  readonly #addresses: number;
  readonly #weights: number;
  readonly #kept = new Map<number, Float64Array>();

  constructor(table: ForwardTable, sample: Sample, { means, scatter }: { means: number; scatter: Float64Array }) {
    this.table = table;
    this.classes = sample.counts.length;
    this.means = means;
    this.#sample = sample;
    this.#freedom = Math.max(1, sum(sample.counts) - this.classes);
    this.variances = scatter.subarray(0, table.columns).map((squares) => squares / this.#freedom);
    const varying = this.variances.filter((variance) => variance > ROUNDING).sort();
    this.medianVariance = varying[varying.length >> 1] ?? 0;
    this.#addresses = table.arena.put(Uint32Array.from(sample.rows, (row) => table.addressOf(row)));
    this.#weights = table.arena.reserve(8 * sample.rows.length);
  }

  /** Writes a column's covariance with every column to `out`. */
  *row(column: number, out: number): Steps<void> {
    const { arena, width } = this.table;
    const kept = this.#kept.get(column);
    if (kept !== undefined) return arena.f64(out, width).set(kept);
    // A column's residuals sum to zero in each class, so the other columns need no centring.
    const { rows, classOf } = this.#sample;
    const values = this.table.column(column);
    const means = arena.f64(this.means, this.classes * width);
    const weights = arena.f64(this.#weights, rows.length);
    for (let at = 0; at < rows.length; at++) {
      weights[at] = (values[rows[at]] - means[classOf[at] * width + column]) / this.#freedom;
    }
    arena.f64(out, width).fill(0);
    const rowsPerStep = roundUp(CELLS_PER_STEP / width, 4);
    for (let at = 0; at < rows.length; at += rowsPerStep) {
      const count = Math.min(rowsPerStep, rows.length - at);
      fittingKernels(arena).addRows(this.#addresses + 4 * at, this.#weights + 8 * at, count, width, out);
      yield;
    }
    if (this.#kept.size * width < MOST_KEPT_CELLS) this.#kept.set(column, arena.f64(out, width).slice());
  }
}
