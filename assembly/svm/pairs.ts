import { addScaled, bytesOf } from "../algebra/vector";
import { BETA, DIAGONAL, HIGH, LOW, RESIDUAL, vectorOf } from "./dual";

/** Stands in for the curvature between two equal rows, which is zero. */
const LEAST_CURVATURE = 1e-12;

/** Of two lanes' best values and their byte offsets, the offset of the better. Ties go to the lower. */
function bestOffset(values: v128, offsets: v128): usize {
  const even = f64x2.extract_lane(values, 0);
  const odd = f64x2.extract_lane(values, 1);
  const first = <usize>i64x2.extract_lane(offsets, 0);
  const second = <usize>i64x2.extract_lane(offsets, 1);
  return odd > even || (odd == even && second < first) ? second : first;
}

/**
 * Up to `steps` steps of sequential minimal optimisation on the dual of dual.ts. With r the residuals, a step raises
 * the β_i that has the largest r_i and room to rise, and lowers by as much the β_j that gains most,
 * (r_i − r_j)² / (K_ii + K_jj − 2·K_ij). `gram` is K, row-major with `stride` values a row, on a 16-byte boundary.
 * Returns max r over rows that can rise, less min r over rows that can fall: under `tolerance` once solved.
 */
export function optimisePairs(dual: usize, stride: i32, gram: usize, steps: i32, tolerance: f64): f64 {
  const beta = vectorOf(dual, stride, BETA);
  const low = vectorOf(dual, stride, LOW);
  const high = vectorOf(dual, stride, HIGH);
  const diagonal = vectorOf(dual, stride, DIAGONAL);
  const residual = vectorOf(dual, stride, RESIDUAL);
  const end = bytesOf(stride);
  const nothing = f64x2.splat(-Infinity);
  const zero = f64x2.splat(0);
  const advance = i64x2.splat(16);

  let violation: f64 = 0;
  for (let step = 0; step <= steps; step++) {
    let best = nothing;
    let where = zero;
    let offsets = i64x2(0, 8);
    for (let at: usize = 0; at < end; at += 16, offsets = i64x2.add(offsets, advance)) {
      const canRise = f64x2.lt(v128.load(beta + at), v128.load(high + at));
      const value = v128.bitselect(v128.load(residual + at), nothing, canRise);
      where = v128.bitselect(offsets, where, f64x2.gt(value, best));
      best = f64x2.pmax(best, value);
    }
    const i = bestOffset(best, where);
    const tops = f64x2.splat(max(f64x2.extract_lane(best, 0), f64x2.extract_lane(best, 1)));
    const rowI = gram + i * stride;
    const own = v128.load64_splat(diagonal + i);
    const floor = f64x2.splat(LEAST_CURVATURE);

    let widest = zero;
    best = zero;
    offsets = i64x2(0, 8);
    for (let at: usize = 0; at < end; at += 16, offsets = i64x2.add(offsets, advance)) {
      const canFall = f64x2.gt(v128.load(beta + at), v128.load(low + at));
      const gap = v128.and(f64x2.pmax(zero, f64x2.sub(tops, v128.load(residual + at))), canFall);
      const across = v128.load(rowI + at);
      const curvature = f64x2.sub(f64x2.add(own, v128.load(diagonal + at)), f64x2.add(across, across));
      const gain = f64x2.div(f64x2.mul(gap, gap), f64x2.pmax(floor, curvature));
      where = v128.bitselect(offsets, where, f64x2.gt(gain, best));
      best = f64x2.pmax(best, gain);
      widest = f64x2.pmax(widest, gap);
    }
    violation = max(f64x2.extract_lane(widest, 0), f64x2.extract_lane(widest, 1));
    if (violation < tolerance || step == steps) break;

    const j = bestOffset(best, where);
    const curvature = load<f64>(diagonal + i) + load<f64>(diagonal + j) - 2 * load<f64>(rowI + j);
    const roomI = load<f64>(high + i) - load<f64>(beta + i);
    const roomJ = load<f64>(beta + j) - load<f64>(low + j);
    const ideal = (load<f64>(residual + i) - load<f64>(residual + j)) / max(curvature, LEAST_CURVATURE);
    const move = min(ideal, min(roomI, roomJ));
    // Landing exactly on a bound keeps rounding from leaving a sliver of room.
    store<f64>(beta + i, move == roomI ? load<f64>(high + i) : load<f64>(beta + i) + move);
    store<f64>(beta + j, move == roomJ ? load<f64>(low + j) : load<f64>(beta + j) - move);
    addScaled(residual, rowI, -move, stride);
    addScaled(residual, gram + j * stride, move, stride);
  }
  return violation;
}
