// The implicit QL method on a symmetric tridiagonal matrix. Its plane rotations are logged, then replayed on one
// cache-sized band of the eigenvector matrix at a time. A log entry is 16 bytes: a sweep's header (its top index and
// its number of rotations, as i32), or one rotation's cosine and sine.
import { bytesOf, extremes, scale } from "./vector";

/**
 * Makes up to `sweeps` sweeps, and returns the bytes logged: 0 once every off-diagonal value is within `tolerance`.
 * offDiagonal[i] joins i and i + 1, and offDiagonal[n − 1] is 0. `log` needs 16·n·sweeps bytes.
 */
export function sweepTridiagonal(
  diagonal: usize,
  offDiagonal: usize,
  n: i32,
  tolerance: f64,
  sweeps: i32,
  log: usize,
): i32 {
  let entry = log;
  for (let low = 0; low < n - 1 && sweeps > 0; ) {
    let top = low;
    while (top < n - 1 && abs(load<f64>(offDiagonal + bytesOf(top))) > tolerance) top++;
    store<f64>(offDiagonal + bytesOf(top), 0);
    if (top == low) {
      low++;
    } else {
      entry = sweep(diagonal, offDiagonal, low, top, entry);
      sweeps--;
    }
  }
  return <i32>(entry - log);
}

function sweep(diagonal: usize, offDiagonal: usize, low: i32, top: i32, header: usize): usize {
  // Wilkinson's shift: the eigenvalue of the leading 2 × 2 block that is nearer to its first cell.
  const first = load<f64>(diagonal + bytesOf(low));
  const link = load<f64>(offDiagonal + bytesOf(low));
  const ratio = (load<f64>(diagonal + bytesOf(low + 1)) - first) / (2 * link);
  let pivot = load<f64>(diagonal + bytesOf(top)) - first + link / (ratio + copysign(sqrt(ratio * ratio + 1), ratio));
  let sine: f64 = 1;
  let cosine: f64 = 1;
  let moved: f64 = 0;
  let entry = header + 16;
  for (let i = top - 1; i >= low; i--, entry += 16) {
    const off = load<f64>(offDiagonal + bytesOf(i));
    const bulge = sine * off;
    const kept = cosine * off;
    const length = sqrt(bulge * bulge + pivot * pivot);
    store<f64>(offDiagonal + bytesOf(i + 1), length);
    sine = length > 0 ? bulge / length : 0;
    cosine = length > 0 ? pivot / length : 1;
    const below = load<f64>(diagonal + bytesOf(i + 1)) - moved;
    const turned = (load<f64>(diagonal + bytesOf(i)) - below) * sine + 2 * cosine * kept;
    moved = sine * turned;
    store<f64>(diagonal + bytesOf(i + 1), below + moved);
    pivot = cosine * turned - kept;
    store<f64>(entry, cosine);
    store<f64>(entry, sine, 8);
  }
  store<f64>(diagonal + bytesOf(low), first - moved);
  store<f64>(offDiagonal + bytesOf(low), pivot);
  store<f64>(offDiagonal + bytesOf(top), 0);
  store<i32>(header, top);
  store<i32>(header, top - low, 4);
  return entry;
}

/** Replays a log on a band of `expandBand`. The column that one rotation hands to the next stays in registers. */
export function rotateBand(log: usize, bytes: i32, band: usize): void {
  for (const end = log + bytes; log < end; ) {
    let group = band + bytesOf(8 * load<i32>(log));
    const sweepEnd = log + 16 + 16 * load<i32>(log, 4);
    let y0 = v128.load(group);
    let y1 = v128.load(group, 16);
    let y2 = v128.load(group, 32);
    let y3 = v128.load(group, 48);
    for (log += 16; log < sweepEnd; log += 16) {
      const c = v128.load64_splat(log);
      const s = v128.load64_splat(log, 8);
      group -= 64;
      let x = v128.load(group);
      v128.store(group, f64x2.add(f64x2.mul(s, x), f64x2.mul(c, y0)), 64);
      y0 = f64x2.sub(f64x2.mul(c, x), f64x2.mul(s, y0));
      x = v128.load(group, 16);
      v128.store(group, f64x2.add(f64x2.mul(s, x), f64x2.mul(c, y1)), 80);
      y1 = f64x2.sub(f64x2.mul(c, x), f64x2.mul(s, y1));
      x = v128.load(group, 32);
      v128.store(group, f64x2.add(f64x2.mul(s, x), f64x2.mul(c, y2)), 96);
      y2 = f64x2.sub(f64x2.mul(c, x), f64x2.mul(s, y2));
      x = v128.load(group, 48);
      v128.store(group, f64x2.add(f64x2.mul(s, x), f64x2.mul(c, y3)), 112);
      y3 = f64x2.sub(f64x2.mul(c, x), f64x2.mul(s, y3));
    }
    v128.store(group, y0);
    v128.store(group, y1, 16);
    v128.store(group, y2, 32);
    v128.store(group, y3, 48);
  }
}

/** Gathers one column of the bands of an n × n matrix, signed so that its largest value is positive. */
export function gatherColumn(bands: usize, n: i32, column: i32, target: usize): void {
  const group = bands + bytesOf(8 * column);
  for (let i = 0; i < n; i++) store<f64>(target + bytesOf(i), load<f64>(group + bytesOf((i & ~7) * n + (i & 7))));
  const range = extremes(target, n);
  if (f64x2.extract_lane(range, 1) < -f64x2.extract_lane(range, 0)) scale(target, -1, n);
}
