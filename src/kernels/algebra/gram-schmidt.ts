import { type Dense, identity, rowOf, rowRange, stack } from "../../data/dense.js";
import type { Steps } from "../../data/steps.js";
import { type Arena, withArenaSteps } from "../arena.js";
import { fittingKernels } from "../fitting.js";

/** Gram–Schmidt on the rows in order, dropping each that depends on those before it. */
export function orthonormalise(vectors: Dense): Steps<Dense> {
  return withArenaSteps(orthonormaliseIn, vectors);
}

function* orthonormaliseIn(arena: Arena, vectors: Dense): Steps<Dense> {
  const length = vectors.columns;
  const most = Math.min(vectors.rows, length);
  const basis = arena.reserve(8 * most * length);
  let count = 0;
  for (let row = 0; row < vectors.rows && count < most; row++) {
    arena.f64(basis + 8 * count * length, length).set(rowOf(vectors, row));
    if (fittingKernels(arena).appendOrthonormal(basis, count, length)) count++;
    yield;
  }
  return { rows: count, columns: length, values: arena.f64(basis, count * length).slice() };
}

/** The basis of the orthogonal complement of independent rows that Gram–Schmidt makes from e_1, e_2 and so on. */
export function* orthogonalComplement(vectors: Dense): Steps<Dense> {
  const basis = yield* orthonormalise(stack([vectors, identity(vectors.columns)]));
  return rowRange(basis, vectors.rows, basis.rows);
}
