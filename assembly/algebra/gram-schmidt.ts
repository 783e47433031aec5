import { addScaled, bytesOf, dot, scale } from "./vector";

/** A vector that keeps less than this share of its length is in the span of the others. */
const DEPENDENT: f64 = 1e-9;

/**
 * One step of Gram–Schmidt on row-major f64 vectors: makes vector `count` a unit vector orthogonal to the orthonormal
 * ones before it. Returns false, and leaves it spoilt, if it depends on them. A second pass removes what rounding left.
 */
export function appendOrthonormal(vectors: usize, count: i32, length: i32): bool {
  const stride = bytesOf(length);
  const next = vectors + stride * count;
  const before = dot(next, next, length);
  let after = before;
  for (let pass = 0; pass < 2 && (pass == 0 || after < 0.25 * before); pass++) {
    for (let earlier = vectors; earlier < next; earlier += stride) {
      addScaled(next, earlier, -dot(next, earlier, length), length);
    }
    after = dot(next, next, length);
  }
  if (after <= DEPENDENT * DEPENDENT * before) return false;
  scale(next, 1 / sqrt(after), length);
  return true;
}
