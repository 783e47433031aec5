// Coordinates in the basis that Gram–Schmidt makes of (a, e_1, …, e_m), without building it. With s_k = Σ_{j≥k} a_j²,
// t_k = Σ_{j≥k} a_j·x_j, and p the last index where a_p ≠ 0:
//     y_k = (s_{k+1}·x_k − a_k·t_{k+1}) / √(s_k·s_{k+1})   for k < p
//     y_k = x_{k+1}                                        for k ≥ p
import { blockBytes } from "./trial";

/**
 * Writes one 16-byte step for each x_k, the last first: a_k, the factors of x_k and t_{k+1} in its y, and how far the
 * output moves on (32 bytes if `selected` says `wanted` for that y, else 0). Returns 1 / ‖a‖.
 */
export function planComplement(coefficients: usize, selected: usize, m: i32, wanted: i32, steps: usize): f32 {
  let k = m - 1;
  for (; load<f32>(coefficients + 4 * k) == 0; k--, steps += 16) {
    v128.store(steps, f32x4(0, 1, 0, 0));
    store<i32>(steps, (<i32>(load<u8>(selected + k - 1) == wanted)) << 5, 12);
  }
  const last = load<f32>(coefficients + 4 * k);
  v128.store(steps, f32x4.replace_lane(f32x4.splat(0), 0, last));
  let later = last * last;
  for (k--, steps += 16; k >= 0; k--, steps += 16) {
    const a = load<f32>(coefficients + 4 * k);
    const suffix = later + a * a;
    const norm = <f32>1 / sqrt<f32>(suffix * later);
    store<f32>(steps, a);
    store<f32>(steps, later * norm, 4);
    store<f32>(steps, a * norm, 8);
    store<i32>(steps, (<i32>(load<u8>(selected + k) == wanted)) << 5, 12);
    later = suffix;
  }
  return <f32>1 / sqrt<f32>(later);
}

/**
 * Follows the steps on blocks of rows (see Trial). Writes the wanted y_k, the last first, and after them each row's
 * coordinate along a itself. Every y_k is computed and the unwanted overwritten, which is cheaper than branching.
 */
export function complementCoordinates(
  rows: usize,
  blocks: i32,
  m: i32,
  steps: usize,
  inverseLength: f32,
  coordinates: usize,
): void {
  const size = blockBytes(m);
  const end = steps + 16 * m;
  for (let block = 0; block < blocks; block++, rows += size, coordinates += size) {
    let low = f32x4.splat(0);
    let high = low;
    let from = rows + size;
    let to = coordinates;
    let step = steps;
    do {
      from -= 32;
      const a = v128.load32_splat(step);
      const ofX = v128.load32_splat(step, 4);
      const ofT = v128.load32_splat(step, 8);
      const xLow = v128.load(from);
      const xHigh = v128.load(from, 16);
      v128.store(to, f32x4.sub(f32x4.mul(ofX, xLow), f32x4.mul(ofT, low)));
      v128.store(to, f32x4.sub(f32x4.mul(ofX, xHigh), f32x4.mul(ofT, high)), 16);
      low = f32x4.add(low, f32x4.mul(a, xLow));
      high = f32x4.add(high, f32x4.mul(a, xHigh));
      to += load<i32>(step, 12);
      step += 16;
    } while (step < end);
    v128.store(to, f32x4.mul(low, f32x4.splat(inverseLength)));
    v128.store(to, f32x4.mul(high, f32x4.splat(inverseLength)), 16);
  }
}
