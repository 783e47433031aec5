// Eq. 11 to 13 on the first `count` coordinates of each block of a Trial. With `dropped`, those are the coordinates
// that the subspace lacks, and each sum is the whole space's less theirs.
import { blockBytes, blocksOf, Trial } from "./trial";

/** Writes three f64: the validation rows nearest to their own prototype, d_b and d_w. */
export function judge(trial: Trial, coordinates: usize, count: i32, dropped: bool, result: usize): void {
  measureLanes(trial, coordinates, count, dropped);
  multiplyLanes(trial, coordinates, count);
  store<f64>(result, countNearest(trial, dropped));
  store<f64>(result, scatterDistance(trial.norms, trial.betweenWeights, trial.blocks), 8);
  store<f64>(result, scatterDistance(trial.norms, trial.withinWeights, trial.blocks), 16);
}

/** Judges the whole space, and keeps its sums for the individuals. It comes before any of them. */
export function judgeWhole(address: usize, result: usize): void {
  const trial = changetype<Trial>(address);
  judge(trial, trial.rows, trial.dimension, false, result);
  memory.copy(trial.wholeNorms, trial.norms, 32 * trial.blocks);
  memory.copy(trial.wholeProducts, trial.products, 256 * blocksOf(trial.validations) * blocksOf(trial.prototypes));
}

function measureLanes(trial: Trial, coordinates: usize, count: i32, dropped: bool): void {
  const size = blockBytes(trial.dimension);
  const zero = f32x4.splat(0);
  for (let lane = 0; lane < 32 * trial.blocks; lane += 32, coordinates += size) {
    let low = zero;
    let high = zero;
    for (let at = coordinates, end = coordinates + blockBytes(count); at < end; at += 32) {
      const yLow = v128.load(at);
      const yHigh = v128.load(at, 16);
      low = f32x4.add(low, f32x4.mul(yLow, yLow));
      high = f32x4.add(high, f32x4.mul(yHigh, yHigh));
    }
    if (dropped) {
      low = f32x4.pmax(zero, f32x4.sub(v128.load(trial.wholeNorms + lane), low));
      high = f32x4.pmax(zero, f32x4.sub(v128.load(trial.wholeNorms + lane, 16), high));
    }
    v128.store(trial.norms + lane, low);
    v128.store(trial.norms + lane, high, 16);
  }
}

/** Σ weight·‖y‖² over all lanes. */
export function scatterDistance(norms: usize, weights: usize, blocks: i32): f64 {
  let sums = f32x4.splat(0);
  for (let at = 0; at < 32 * blocks; at += 16) {
    sums = f32x4.add(sums, f32x4.mul(v128.load(norms + at), v128.load(weights + at)));
  }
  return sumLanes(sums);
}

export function sumLanes(sums: v128): f64 {
  const front = <f64>f32x4.extract_lane(sums, 0) + <f64>f32x4.extract_lane(sums, 1);
  return front + <f64>f32x4.extract_lane(sums, 2) + <f64>f32x4.extract_lane(sums, 3);
}

/** Inner products of eight validation rows with four prototypes at a time. */
function multiplyLanes(trial: Trial, coordinates: usize, count: i32): void {
  const size = blockBytes(trial.dimension);
  const prototypes = trial.prototypes;
  const first = blocksOf(prototypes);
  for (let block = 0; block < blocksOf(trial.validations); block++) {
    const rows = coordinates + size * (first + block);
    const end = rows + blockBytes(count);
    let to = trial.products + 256 * first * block;
    for (let j = 0; j < prototypes; j += 4, to += 128) {
      let means = coordinates + size * (j >> 3) + 4 * (j & 7);
      let low0 = f32x4.splat(0);
      let low1 = low0;
      let low2 = low0;
      let low3 = low0;
      let high0 = low0;
      let high1 = low0;
      let high2 = low0;
      let high3 = low0;
      let at = rows;
      do {
        const low = v128.load(at);
        const high = v128.load(at, 16);
        let mean = v128.load32_splat(means);
        low0 = f32x4.add(low0, f32x4.mul(mean, low));
        high0 = f32x4.add(high0, f32x4.mul(mean, high));
        mean = v128.load32_splat(means, 4);
        low1 = f32x4.add(low1, f32x4.mul(mean, low));
        high1 = f32x4.add(high1, f32x4.mul(mean, high));
        mean = v128.load32_splat(means, 8);
        low2 = f32x4.add(low2, f32x4.mul(mean, low));
        high2 = f32x4.add(high2, f32x4.mul(mean, high));
        mean = v128.load32_splat(means, 12);
        low3 = f32x4.add(low3, f32x4.mul(mean, low));
        high3 = f32x4.add(high3, f32x4.mul(mean, high));
        at += 32;
        means += 32;
      } while (at < end);
      v128.store(to, low0);
      v128.store(to, high0, 16);
      v128.store(to, low1, 32);
      v128.store(to, high1, 48);
      v128.store(to, low2, 64);
      v128.store(to, high2, 80);
      v128.store(to, low3, 96);
      v128.store(to, high3, 112);
    }
  }
}

/** Eq. 16 by the largest y·M − ‖M‖²/2, or by cosine y·M / ‖M‖. Ties go to the first prototype. */
function countNearest(trial: Trial, dropped: bool): i32 {
  const prototypes = trial.prototypes;
  const norms = trial.norms;
  const cosine = trial.cosine;
  const products = trial.products;
  const whole = trial.wholeProducts;
  let right = 0;
  for (let block = 0; block < blocksOf(trial.validations); block++) {
    let bestLow = f32x4.splat(-Infinity);
    let bestHigh = bestLow;
    let winnerLow = i32x4.splat(0);
    let winnerHigh = winnerLow;
    for (let j = 0, at = 256 * blocksOf(prototypes) * block; j < prototypes; j++, at += 32) {
      let low = v128.load(products + at);
      let high = v128.load(products + at, 16);
      if (dropped) {
        low = f32x4.sub(v128.load(whole + at), low);
        high = f32x4.sub(v128.load(whole + at, 16), high);
      }
      const norm = load<f32>(norms + 4 * j);
      if (cosine) {
        const factor = f32x4.splat(norm > 0 ? <f32>1 / sqrt<f32>(norm) : 0);
        low = f32x4.mul(low, factor);
        high = f32x4.mul(high, factor);
      } else {
        const half = f32x4.splat(norm * 0.5);
        low = f32x4.sub(low, half);
        high = f32x4.sub(high, half);
      }
      // j only rises, so the greater index is the later winner.
      const index = i32x4.splat(j);
      winnerLow = i32x4.max_s(winnerLow, v128.and(index, f32x4.gt(low, bestLow)));
      winnerHigh = i32x4.max_s(winnerHigh, v128.and(index, f32x4.gt(high, bestHigh)));
      bestLow = f32x4.pmax(bestLow, low);
      bestHigh = f32x4.pmax(bestHigh, high);
    }
    right += popcnt(i32x4.bitmask(i32x4.eq(winnerLow, v128.load(trial.truth + 32 * block))));
    right += popcnt(i32x4.bitmask(i32x4.eq(winnerHigh, v128.load(trial.truth + 32 * block, 16))));
  }
  return right;
}
