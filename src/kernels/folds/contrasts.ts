import type { Dense } from "../../data/dense.js";
import type { ClassRows, Fold } from "../../data/labels.js";
import { type Arena, withArena } from "../arena.js";
import { fittingKernels } from "../fitting.js";

/** A fold's Helmert contrasts R, for which S_w = Rᵀ·R, and its points: the class means and then the held-out rows. */
export interface Contrasts {
  /** R·Rᵀ */
  readonly among: Dense;
  /** Points × contrasts: their inner products. */
  readonly toContrasts: Dense;
  /** Points × class means. */
  readonly toMeans: Dense;
}

/** From the Gram matrix of a table's rows, times `factor`. The points are taken about the mean of the class means. */
export function foldContrasts(gram: Dense, fold: Fold, factor: number): Contrasts {
  return withArena((arena) => {
    const classCount = fold.counts.length;
    const [size, points] = [fold.rows.length - classCount, classCount + fold.test.length];
    const [cells, combine] = [arena.put(gram.values), combiner(arena, fold, gram.columns)];
    const half = arena.reserve(8 * (size + points) * gram.columns);
    combine(cells, gram.rows, factor, half);
    const copy = (first: number, rows: number, columns: number): Dense => ({
      rows,
      columns,
      values: arena.f64(cells + 8 * first * columns, rows * columns).slice(),
    });
    combine(half, size, 1, cells);
    const [among, toContrasts] = [copy(0, size, size), copy(size, points, size)];
    combine(half + 8 * size * gram.columns, classCount, 1, cells);
    return { among, toContrasts, toMeans: copy(size, points, classCount) };
  });
}

/** Gives a function that runs `combineColumns` for this fold, on lines of this width. */
function combiner(
  arena: Arena,
  { rows, counts, test }: Fold,
  width: number,
): (products: number, lines: number, factor: number, result: number) => void {
  const most = Math.max(...counts);
  const [all, weights] = [new Int32Array(rows.length + test.length), new Float64Array(2 * most)];
  all.set(rows);
  all.set(test, rows.length);
  for (let k = 1; k <= most; k++) {
    weights[2 * k - 2] = 1 / k;
    weights[2 * k - 1] = Math.sqrt((k - 1) / k);
  }
  const [fold, sizes, shares] = [all, counts, weights].map((values) => arena.put(values));
  const [{ combineColumns }, classes] = [fittingKernels(arena), counts.length];
  return (products, lines, factor, result): void =>
    combineColumns(
      products,
      lines,
      width,
      fold,
      sizes,
      classes,
      rows.length - classes,
      test.length,
      shares,
      factor,
      result,
    );
}

/** The part of some rows' sum of squares that their class means account for, from the Gram matrix of all rows. */
export function betweenSquares(gram: Dense, { rows, counts }: ClassRows): number {
  return withArena((arena) =>
    fittingKernels(arena).betweenSquares(
      arena.put(gram.values),
      gram.columns,
      arena.put(rows),
      arena.put(counts),
      counts.length,
    ),
  );
}
