// Evolutionary Pursuit (Liu and Wechsler 2000). A genome is m(m − 1)/2 angles of ten bits, one for each pair of axes
// i < j in order, then m selection bits. Angle n is (n + ½)/1024 of a right angle, and rotates the pair by
//     x_i ← cos·x_i − sin·x_j,   x_j ← sin·x_i + cos·x_j.
import { addScaled, bytesOf, scale } from "../algebra/vector";
import { readBits } from "./genome";
import { judge } from "./judge";
import { blockBytes, Trial } from "./trial";

/** The sine of an angle within a quarter turn, by its series. Math.sin and Math.cos would add 2 kB to the module. */
function sineOf(step: i32): f64 {
  const angle = ((<f64>step + 0.5) * Math.PI) / 2048;
  let sum: f64 = 1;
  for (let term = 22; term > 0; term -= 2) sum = 1 - (sum * angle * angle) / <f64>(term * (term + 1));
  return angle * sum;
}

function cosineOf(step: i32): f64 {
  return sineOf(1023 - step);
}

/** The f32 cosine and sine of each of the 1024 angles. */
export function fillAngles(table: usize): void {
  for (let step = 0; step < 1024; step++) {
    store<f32>(table + 8 * step, <f32>cosineOf(step));
    store<f32>(table + 8 * step, <f32>sineOf(step), 4);
  }
}

/** Rotates the rows of an f64 m × m matrix, which starts as the identity and ends as the genome's axes. */
export function turnAxes(genome: usize, m: i32, axes: usize, spare: usize): void {
  const stride = bytesOf(m);
  for (let i = 0, bit = 0; i < m; i++) {
    for (let j = i + 1; j < m; j++, bit += 10) {
      const step = readBits(genome, bit, 10);
      const cosine = cosineOf(step);
      const sine = sineOf(step);
      memory.copy(spare, axes + stride * i, stride);
      scale(axes + stride * i, cosine, m);
      addScaled(axes + stride * i, axes + stride * j, -sine, m);
      scale(axes + stride * j, cosine, m);
      addScaled(axes + stride * j, spare, sine, m);
    }
  }
}

/** As `scoreComplements`, for these genomes. `rotations` is scratch for 4·m·(m − 1) bytes. */
export function scoreRotations(
  address: usize,
  genomes: usize,
  count: i32,
  stride: i32,
  table: usize,
  rotations: usize,
  results: usize,
): void {
  const trial = changetype<Trial>(address);
  const m = trial.dimension;
  const pairs = (m * (m - 1)) >> 1;
  const size = blockBytes(m);
  for (let i = 0; i < count; i++, genomes += stride, results += 32) {
    let kept = 0;
    for (let k = 0; k < m; k++) {
      store<u8>(trial.selected + k, readBits(genomes, 10 * pairs + k, 1));
      kept += load<u8>(trial.selected + k);
    }
    store<f64>(results, kept, 24);
    if (kept == 0) continue;
    for (let pair = 0; pair < pairs; pair++) {
      store<u64>(rotations + 8 * pair, load<u64>(table + 8 * inline.always(readBits(genomes, 10 * pair, 10))));
    }
    memory.copy(trial.coordinates, trial.rows, size * trial.blocks);
    for (let block = 0; block < trial.blocks; block++)
      rotateBlock(trial.coordinates + size * block, m, rotations, trial.selected);
    judge(trial, trial.coordinates, kept, false, results);
  }
}

/** Axis i is final after its own pairs, so the selected ones are gathered at the front on the way. */
function rotateBlock(block: usize, m: i32, rotations: usize, selected: usize): void {
  const end = block + blockBytes(m);
  let to = block;
  for (let i = 0; i < m; i++) {
    let low = v128.load(block + 32 * i);
    let high = v128.load(block + 32 * i, 16);
    for (let at = block + 32 * i + 32; at < end; at += 32, rotations += 8) {
      const cosine = v128.load32_splat(rotations);
      const sine = v128.load32_splat(rotations, 4);
      const otherLow = v128.load(at);
      const otherHigh = v128.load(at, 16);
      v128.store(at, f32x4.add(f32x4.mul(sine, low), f32x4.mul(cosine, otherLow)));
      v128.store(at, f32x4.add(f32x4.mul(sine, high), f32x4.mul(cosine, otherHigh)), 16);
      low = f32x4.sub(f32x4.mul(cosine, low), f32x4.mul(sine, otherLow));
      high = f32x4.sub(f32x4.mul(cosine, high), f32x4.mul(sine, otherHigh));
    }
    v128.store(to, low);
    v128.store(to, high, 16);
    to += 32 * load<u8>(selected + i);
  }
}
