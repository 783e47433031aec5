// The search for a few features. An individual is k orthonormal f64 vectors of length m, row-major.
import { appendOrthonormal } from "../algebra/gram-schmidt";
import { addScaled, bytesOf } from "../algebra/vector";
import { sumLanes } from "./judge";
import { randomBits } from "./random";

/** The deviation of the sum of four random bytes, which is close enough to normal for a search step. */
const BYTE_SUM_DEVIATION: f64 = 147.80054127;
const FAR: f32 = 1e30;

/**
 * Writes `count` individuals: the mean of the `parentCount` that `parents` (i32) names among `bases`, plus noise of
 * deviation `step`, orthonormalised. `mean` is scratch for one individual.
 */
export function breedBases(
  bases: usize,
  parents: usize,
  parentCount: i32,
  k: i32,
  m: i32,
  step: f64,
  seed: u32,
  mean: usize,
  children: usize,
  count: i32,
): void {
  const size = bytesOf(k * m);
  memory.fill(mean, 0, size);
  for (let p = 0; p < parentCount; p++) addScaled(mean, bases + size * load<i32>(parents + 4 * p), 1, k * m);
  for (let v = 0; v < k; v++) appendOrthonormal(mean, v, m);
  const factor = step / BYTE_SUM_DEVIATION;
  let draws: u32 = 0;
  for (let c = 0; c < count; c++, children += size) {
    for (let v = 0; v < k; v++) {
      // Noise leaves a vector dependent with next to no chance, and is then drawn again.
      do {
        for (let at = bytesOf(v * m); at < bytesOf(v * m + m); at += 8) {
          const bits = inline.always(randomBits(seed, draws++));
          const pairs = (bits & 0xff00ff) + ((bits >>> 8) & 0xff00ff);
          store<f64>(
            children + at,
            load<f64>(mean + at) + factor * <f64>(<i32>((pairs & 0xffff) + (pairs >>> 16)) - 510),
          );
        }
      } while (!appendOrthonormal(children, v, m));
    }
  }
}

/**
 * Writes each individual W's Σ_i log(1 + Σ_{j≠i} exp(−‖W(μ_i − μ_j)‖² / 8)) as f64. `centres` is f32, m rows of
 * `classes` values padded to a multiple of four, and `scratch` is k + 1 such rows. Both need 16-byte alignment.
 */
export function scoreOverlaps(
  bases: usize,
  count: i32,
  k: i32,
  m: i32,
  centres: usize,
  classes: i32,
  scratch: usize,
  results: usize,
): void {
  const width: usize = 4 * ((classes + 3) & ~3);
  const gaps = scratch + width * k;
  for (let c = 0; c < count; c++, bases += bytesOf(k * m)) {
    memory.fill(scratch, 0, width * k);
    for (let v = 0; v < k; v++) {
      const points = scratch + width * v;
      for (let j = 0; j < m; j++) {
        const weight = f32x4.splat(<f32>load<f64>(bases + bytesOf(v * m + j)));
        const from = centres + width * j;
        for (let at: usize = 0; at < width; at += 16) {
          v128.store(points + at, f32x4.add(v128.load(points + at), f32x4.mul(weight, v128.load(from + at))));
        }
      }
    }
    let overlap: f64 = 0;
    for (let i = 0; i < classes; i++) {
      for (let at: usize = 0; at < width; at += 16) {
        let squared = f32x4.splat(0);
        for (let points = scratch; points < gaps; points += width) {
          const gap = f32x4.sub(v128.load(points + at), v128.load32_splat(points + 4 * i));
          squared = f32x4.add(squared, f32x4.mul(gap, gap));
        }
        v128.store(gaps + at, squared);
      }
      store<f32>(gaps + 4 * i, FAR);
      for (let at: usize = 4 * classes; at < width; at += 4) store<f32>(gaps + at, FAR);
      let sums = f32x4.splat(0);
      for (let at: usize = 0; at < width; at += 16)
        sums = f32x4.add(sums, inline.always(closeness(v128.load(gaps + at))));
      overlap += Math.log1p(sumLanes(sums));
    }
    store<f64>(results + bytesOf(c), overlap);
  }
}

/** exp(−x/8) = 2^n·e^r with |r| ≤ ln 2 / 2, by Taylor's series to r⁶. It stops falling at 2^−100. */
function closeness(squared: v128): v128 {
  const power = f32x4.pmax(f32x4.splat(-100), f32x4.mul(squared, f32x4.splat(<f32>(-Math.LOG2E / 8))));
  const whole = f32x4.nearest(power);
  const r = f32x4.mul(f32x4.sub(power, whole), f32x4.splat(<f32>Math.LN2));
  let series = f32x4.add(f32x4.splat(1.0 / 120), f32x4.mul(r, f32x4.splat(1.0 / 720)));
  series = f32x4.add(f32x4.splat(1.0 / 24), f32x4.mul(r, series));
  series = f32x4.add(f32x4.splat(1.0 / 6), f32x4.mul(r, series));
  series = f32x4.add(f32x4.splat(0.5), f32x4.mul(r, series));
  series = f32x4.add(f32x4.splat(1), f32x4.mul(r, series));
  series = f32x4.add(f32x4.splat(1), f32x4.mul(r, series));
  return i32x4.add(series, i32x4.shl(i32x4.trunc_sat_f32x4_s(whole), 23));
}
