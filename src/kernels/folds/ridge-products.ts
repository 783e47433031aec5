// Shrinkage LDA from inner products alone. With R the rows' contrasts within their classes, S_w = Rᵀ·R, and by
// Woodbury's identity λ·aᵀ·(S_w + λ·I)⁻¹·b = a·b − (R·a)ᵀ·(R·Rᵀ + λ·I)⁻¹·(R·b). R·Rᵀ is reduced to tridiagonal form
// once, after which each λ costs next to nothing.
import { type Dense, zeros } from "../../data/dense.js";
import type { Steps } from "../../data/steps.js";
import { type Arena, roundUp, withArenaSteps } from "../arena.js";
import { fittingKernels } from "../fitting.js";
import type { ClassRows } from "./columns.js";

const CELLS_PER_STEP = 1 << 20;

/** One fold. Every class has a training row. */
export interface TrialFold extends ClassRows {
  readonly test: Int32Array;
}

/**
 * For each ridge, ridge·aᵀ·(S_w + ridge·unit·I)⁻¹·b, where b is each of the fold's class means, and a is each of those
 * and then each held-out row. All are taken about the mean of the class means. `gram` is of the table's rows, and
 * `unit` is about the size of S_w's eigenvalues.
 */
export function ridgeProducts(gram: Dense, fold: TrialFold, unit: number, ridges: readonly number[]): Steps<Dense[]> {
  return withArenaSteps(productsIn, gram, fold, unit, ridges);
}

function* productsIn(
  arena: Arena,
  gram: Dense,
  fold: TrialFold,
  unit: number,
  ridges: readonly number[],
): Steps<Dense[]> {
  const { kernels } = arena;
  const classCount = fold.counts.length;
  const [size, judged] = [fold.rows.length - classCount, classCount + fold.test.length];
  const [height, stride] = [roundUp(judged, 8), roundUp(classCount, 4)];
  const side = size + height;
  const [cells, combine] = [arena.put(gram.values), combiner(arena, fold, gram.columns)];
  const [diagonal, offDiagonal, work, bands, strips, sums] = [1, 1, 2, height, height, stride].map((lines) =>
    arena.allocate(8 * lines * side),
  );
  const half = arena.allocate(8 * side * gram.columns);
  combine(cells, gram.rows, 1 / unit, half);
  combine(half, size, 1, cells);

  const rowsPerStep = Math.ceil(CELLS_PER_STEP / (size * size));
  for (let from = size; from > 0; from -= rowsPerStep) {
    kernels.reduceRows(cells, size, from, Math.max(0, from - rowsPerStep), diagonal, offDiagonal, work);
    if (from > rowsPerStep) yield;
  }
  for (let first = 0; first < height; first += 8) {
    const band = bands + 8 * first * side;
    combine(half + 8 * (size + first) * gram.columns, 8, 1, band);
    // With `first` past the last row, the kernel multiplies the band as it is, and not rows of the identity.
    kernels.expandBand(cells, size, size, band);
    if (first % 64 === 0) yield;
  }

  const [plain, found] = [arena.f64(bands + 64 * size, height * side - 8 * size), arena.f64(sums, height * stride)];
  return ridges.map((ridge) => {
    fittingKernels(arena).substituteBands(bands, height / 8, 64 * side, size, diagonal, offDiagonal, ridge, strips);
    found.fill(0);
    for (let line = 0; line < judged && size > 0; line += 4) {
      kernels.multiplyStrips(strips + 8 * line * size, strips, stride / 4, size, sums + 8 * line * stride, stride);
    }
    return difference(plain, side, found, stride, zeros(judged, classCount));
  });
}

/** Gives a function that runs `combineColumns` for this fold, on lines of this width. */
function combiner(
  arena: Arena,
  { rows, counts, test }: TrialFold,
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

/** Fills `result` with cells that lie in bands of eight rows, less those of a row-major matrix. */
function difference(bands: Float64Array, side: number, cells: Float64Array, stride: number, result: Dense): Dense {
  const { rows, columns, values } = result;
  for (let i = 0, at = 0; i < rows; i++) {
    const first = (i & ~7) * side + (i & 7);
    for (let j = 0; j < columns; j++) values[at++] = bands[first + 8 * j] - cells[i * stride + j];
  }
  return result;
}
