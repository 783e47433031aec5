import { range } from "../../data/dense.js";
import type { Steps } from "../../data/steps.js";
import type { ForwardTable, WithinCovariance } from "../../kernels/selection/forward-table.js";
import { PivotedCholesky } from "../../kernels/selection/pivoted-cholesky.js";
import { ClassOverlap } from "./class-overlap.js";

/** Two columns whose squared correlation is above this are one measurement, in the same units or others. */
const COPY_CORRELATION = 1 - 1e-12;

export interface Picked {
  /** Columns of the table, in the order picked. */
  readonly selected: number[];
  /** The classes' separation after each pick. */
  readonly scores: number[];
  readonly cholesky: PivotedCholesky;
}

/** Adds `count` columns, each time the one that most lowers the classes' overlap. `onPick` is told how many are done. */
export function* addColumns(
  covariance: WithinCovariance,
  shrinkage: number,
  count: number,
  onPick?: (done: number) => void,
): Steps<Picked> {
  const cholesky = new PivotedCholesky(covariance, shrunkVariances(covariance, shrinkage), 1 - shrinkage, count);
  const overlap = new ClassOverlap(covariance.classes);
  const open = new OpenColumns(covariance.table);
  const picked: Picked = { selected: [], scores: [], cholesky };
  while (picked.selected.length < count) {
    const column = open.take(cholesky.overlaps(overlap.nearestPairs()));
    overlap.add(yield* cholesky.pick(column));
    picked.selected.push(column);
    picked.scores.push(overlap.separation());
    onPick?.(picked.selected.length);
    yield;
  }
  return picked;
}

/** A variance is shrunk towards the mean of itself and the median one, for the least of thousands is partly luck. */
function shrunkVariances({ variances, medianVariance }: WithinCovariance, shrinkage: number): Float64Array {
  return variances.map((own) => own + (shrinkage * (medianVariance - own)) / 2);
}

/** Shrinkage treats a copy of a picked column as a second measurement, so copies are held back until nothing else is left. */
class OpenColumns {
  readonly #table: ForwardTable;
  readonly #picked: Float64Array[] = [];
  readonly #isPicked: Uint8Array;
  readonly #isCopy: Uint8Array;

  constructor(table: ForwardTable) {
    this.#table = table;
    this.#isPicked = new Uint8Array(table.columns);
    this.#isCopy = new Uint8Array(table.columns);
  }

  /** Takes the column of least overlap. Ties go to the lowest index. */
  take(overlaps: Float64Array): number {
    let best = -1;
    for (let j = 0; j < overlaps.length; j++) {
      if (this.#isPicked[j] + this.#isCopy[j] === 0 && (best < 0 || overlaps[j] < overlaps[best])) best = j;
    }
    if (best < 0 || this.#copies(best)) {
      const left = range(overlaps.length).filter((j) => this.#isPicked[j] === 0);
      left.sort((a, b) => overlaps[a] - overlaps[b] || a - b);
      best = left.find((j) => !this.#copies(j)) ?? left[0];
    }
    this.#isPicked[best] = 1;
    this.#picked.push(this.#table.column(best));
    return best;
  }

  #copies(column: number): boolean {
    if (this.#isCopy[column] === 0) {
      const values = this.#table.column(column);
      if (this.#picked.some((picked) => squaredCosine(picked, values) > COPY_CORRELATION)) this.#isCopy[column] = 1;
    }
    return this.#isCopy[column] === 1;
  }
}

/** The table's columns are centred, so this is their squared correlation. */
function squaredCosine(a: Float64Array, b: Float64Array): number {
  let [ab, aa, bb] = [0, 0, 0];
  for (let at = 0; at < a.length; at++) {
    ab += a[at] * b[at];
    aa += a[at] * a[at];
    bb += b[at] * b[at];
  }
  return (ab * ab) / (aa * bb);
}
