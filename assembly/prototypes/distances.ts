import { bytesOf, dot, laneSum } from "../algebra/vector";

/**
 * Each row's distance to each prototype (eq. 16): ‖x − M_j‖, or with `cosine` 1 − cos(x, M_j), where a zero vector is
 * at a right angle to all others. Everything is row-major f64. `lengths` is scratch for `count` values.
 */
export function prototypeDistances(
  rows: usize,
  rowCount: i32,
  prototypes: usize,
  count: i32,
  width: i32,
  cosine: bool,
  lengths: usize,
  distances: usize,
): void {
  const stride = bytesOf(width);
  if (cosine)
    for (let j = 0; j < count; j++) store<f64>(lengths + bytesOf(j), lengthOf(prototypes + stride * j, width));
  for (let i = 0; i < rowCount; i++, rows += stride) {
    const length = cosine ? lengthOf(rows, width) : 0;
    for (let j = 0; j < count; j++, distances += 8) {
      const prototype = prototypes + stride * j;
      if (cosine) {
        const both = length * load<f64>(lengths + bytesOf(j));
        store<f64>(distances, both == 0 ? 1 : max(0, 1 - dot(rows, prototype, width) / both));
      } else {
        store<f64>(distances, sqrt(squaredDistance(rows, prototype, width)));
      }
    }
  }
}

function lengthOf(x: usize, width: i32): f64 {
  return sqrt(dot(x, x, width));
}

function squaredDistance(x: usize, y: usize, width: i32): f64 {
  let sums = f64x2.splat(0);
  let at: usize = 0;
  for (const end = bytesOf(width & ~1); at < end; at += 16) {
    const gap = f64x2.sub(v128.load(x + at), v128.load(y + at));
    sums = f64x2.add(sums, f64x2.mul(gap, gap));
  }
  const last = width & 1 ? load<f64>(x + at) - load<f64>(y + at) : 0;
  return laneSum(sums) + last * last;
}
