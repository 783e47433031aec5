// Householder reduction of a symmetric f64 matrix, A = Q·T·Qᵀ. A is row-major and n × n, and only its lower triangle
// is read. Row i ends up holding the unit-scaled u of the reflector I − u·uᵀ that acts on the first i coordinates.
import { addScaled, bytesOf, dot, laneSum, scale } from "./vector";

/** Below this a squared length would lose its digits. The caller scales A to a largest value near 1. */
const NEGLIGIBLE: f64 = 1e-280;

/**
 * Reduces rows `from` − 1 down to `to`. Gives T's diagonal, and in offDiagonal[i − 1] its cell (i, i − 1).
 * The update A −= v·wᵀ + w·vᵀ that one row owes is made in the same pass as the next row's product A·u, which halves
 * the traffic. `work` holds 2n values, zero at first and untouched between calls.
 */
export function reduceRows(
  a: usize,
  n: i32,
  from: i32,
  to: i32,
  diagonal: usize,
  offDiagonal: usize,
  work: usize,
): void {
  const w = work;
  const product = work + bytesOf(n);
  for (let i = from - 1; i >= to; i--) {
    const u = a + bytesOf(n) * i;
    const v = i == n - 1 ? w : u + bytesOf(n);
    addScaled(u, w, -load<f64>(v + bytesOf(i)), i + 1);
    addScaled(u, v, -load<f64>(w + bytesOf(i)), i + 1);
    store<f64>(diagonal + bytesOf(i), load<f64>(u + bytesOf(i)));
    if (i == 0) return;

    store<f64>(offDiagonal + bytesOf(i - 1), makeReflector(u, i));
    memory.fill(product, 0, bytesOf(i));
    for (let row = 0; row < i; row++) updateAndMultiply(a + bytesOf(n) * row, row, v, w, u, product);
    addScaled(product, u, -0.5 * dot(u, product, i), i);
    memory.copy(w, product, bytesOf(i));
  }
}

/** Turns x into the u that reflects it onto its last axis, and returns its coordinate there. */
function makeReflector(x: usize, length: i32): f64 {
  const squared = dot(x, x, length);
  if (squared < NEGLIGIBLE) {
    memory.fill(x, 0, bytesOf(length));
    return 0;
  }
  const last = load<f64>(x + bytesOf(length - 1));
  const image = -copysign(sqrt(squared), last);
  store<f64>(x + bytesOf(length - 1), last - image);
  scale(x, 1 / sqrt(squared - last * image), length);
  return image;
}

function updateAndMultiply(cells: usize, row: i32, v: usize, w: usize, u: usize, product: usize): void {
  const own = bytesOf(row);
  const vRow = load<f64>(v + own);
  const wRow = load<f64>(w + own);
  const uRow = load<f64>(u + own);
  const vs = f64x2.splat(vRow);
  const ws = f64x2.splat(wRow);
  const us = f64x2.splat(uRow);
  let sums = f64x2.splat(0);
  let at: usize = 0;
  for (const end = bytesOf(row & ~1); at < end; at += 16) {
    const change = f64x2.add(f64x2.mul(vs, v128.load(w + at)), f64x2.mul(ws, v128.load(v + at)));
    const pair = f64x2.sub(v128.load(cells + at), change);
    v128.store(cells + at, pair);
    sums = f64x2.add(sums, f64x2.mul(pair, v128.load(u + at)));
    v128.store(product + at, f64x2.add(v128.load(product + at), f64x2.mul(pair, us)));
  }
  let total = laneSum(sums);
  for (; at <= own; at += 8) {
    const cell = load<f64>(cells + at) - (vRow * load<f64>(w + at) + wRow * load<f64>(v + at));
    store<f64>(cells + at, cell);
    total += cell * load<f64>(u + at);
    if (at < own) store<f64>(product + at, load<f64>(product + at) + cell * uRow);
  }
  store<f64>(product + own, total);
}

/**
 * Writes rows `first` … `first` + 7 of Q as a band: n groups of eight values, group j holding their column j.
 * `band` needs 16-byte alignment, and must be zero.
 */
export function expandBand(reflectors: usize, n: i32, first: i32, band: usize): void {
  for (let lane = 0; lane < 8 && first + lane < n; lane++) store<f64>(band + bytesOf(8 * (first + lane) + lane), 1);
  for (let i = n - 1; i > 0; i--) {
    const u = reflectors + bytesOf(n) * i;
    const end = u + bytesOf(i);
    let s0 = f64x2.splat(0);
    let s1 = s0;
    let s2 = s0;
    let s3 = s0;
    for (let at = u, group = band; at < end; at += 8, group += 64) {
      const x = v128.load64_splat(at);
      s0 = f64x2.add(s0, f64x2.mul(x, v128.load(group)));
      s1 = f64x2.add(s1, f64x2.mul(x, v128.load(group, 16)));
      s2 = f64x2.add(s2, f64x2.mul(x, v128.load(group, 32)));
      s3 = f64x2.add(s3, f64x2.mul(x, v128.load(group, 48)));
    }
    for (let at = u, group = band; at < end; at += 8, group += 64) {
      const x = v128.load64_splat(at);
      v128.store(group, f64x2.sub(v128.load(group), f64x2.mul(x, s0)));
      v128.store(group, f64x2.sub(v128.load(group, 16), f64x2.mul(x, s1)), 16);
      v128.store(group, f64x2.sub(v128.load(group, 32), f64x2.mul(x, s2)), 32);
      v128.store(group, f64x2.sub(v128.load(group, 48), f64x2.mul(x, s3)), 48);
    }
  }
}
