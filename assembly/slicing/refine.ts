// Hill climbing on a slicing. `table` is f64 [slice][column]: each column's summed information with each slice, its own
// entropy included where it is a member. `totals` is f64 [slice][columns, Σ relevance, Σ redundancy]. Relevance and
// entropy are f64 on the table's scale, and labels are u8. No pointer needs aligning.
import { bytesOf, laneSum } from "../algebra/vector";

/** sums[j] += sign × row[j], for a row of i32. */
export function addInformation(row: usize, count: i32, sign: f64, sums: usize): void {
  const factor = f64x2.splat(sign);
  let j = 0;
  for (; j + 2 <= count; j += 2) {
    const values = f64x2.mul(f64x2.convert_low_i32x4_s(v128.load64_zero(row + (j << 2))), factor);
    v128.store(sums + (j << 3), f64x2.add(v128.load(sums + (j << 3)), values));
  }
  if (j < count) store<f64>(sums + (j << 3), load<f64>(sums + (j << 3)) + sign * load<i32>(row + (j << 2)));
}

/** The mirror image of `addInformation`: table[slice of j][column] += row[j], for each j before `column`. */
export function addInformationBySlice(row: usize, column: i32, labels: usize, size: i32, table: usize): void {
  for (let j = 0; j < column; j++) {
    const cell = table + ((<usize>load<u8>(labels + j) * size + column) << 3);
    store<f64>(cell, load<f64>(cell) + load<i32>(row + (j << 2)));
  }
}

function quality(columns: f64, relevant: f64, redundant: f64): f64 {
  return redundant > 0 ? (columns * relevant) / redundant : 0;
}

/**
 * Finds the slice to which moving `column` raises Σφ the most, in O(slices). With `pareto`, neither the lower nor the
 * higher φ of the two slices may fall. If there is one, updates `labels` and `totals` and returns it; otherwise −1.
 * The caller then moves the column's row of informations in the table.
 */
export function moveColumn(
  column: i32,
  relevance: f64,
  entropy: f64,
  labels: usize,
  size: i32,
  slices: i32,
  table: usize,
  totals: usize,
  pareto: bool,
): i32 {
  const from = <i32>load<u8>(labels + column);
  const source = totals + 24 * from;
  if (load<f64>(source) < 2) return -1;
  const sourceBefore = quality(load<f64>(source), load<f64>(source, 8), load<f64>(source, 16));
  const sourceRedundancy =
    load<f64>(source, 16) - 2 * load<f64>(table + ((<usize>from * size + column) << 3)) + entropy;
  const sourceAfter = quality(load<f64>(source) - 1, load<f64>(source, 8) - relevance, sourceRedundancy);
  let best = -1;
  let bestRedundancy: f64 = 0;
  let bestGain: f64 = 0;
  for (let s = 0; s < slices; s++) {
    if (s == from) continue;
    const target = totals + 24 * s;
    const redundancy = load<f64>(target, 16) + 2 * load<f64>(table + ((<usize>s * size + column) << 3)) + entropy;
    const before = quality(load<f64>(target), load<f64>(target, 8), load<f64>(target, 16));
    const after = quality(load<f64>(target) + 1, load<f64>(target, 8) + relevance, redundancy);
    const gain = sourceAfter + after - (sourceBefore + before);
    // A gain that is only rounding could be undone by the next move, without end.
    if (gain <= max(bestGain, 1e-12 * (sourceBefore + before) + 1e-15)) continue;
    if (pareto && min(sourceAfter, after) < min(sourceBefore, before)) continue;
    if (pareto && max(sourceAfter, after) < max(sourceBefore, before)) continue;
    best = s;
    bestRedundancy = redundancy;
    bestGain = gain;
  }
  if (best < 0) return -1;
  const target = totals + 24 * best;
  v128.store(source, f64x2.sub(v128.load(source), f64x2(1, relevance)));
  v128.store(target, f64x2.add(v128.load(target), f64x2(1, relevance)));
  store<f64>(source, sourceRedundancy, 16);
  store<f64>(target, bestRedundancy, 16);
  store<u8>(labels + column, best);
  return best;
}

/** Adds a row of `count` f64 informations to `totals`, entry by entry, and returns the row's own sum. */
export function addToTotals(row: usize, count: i32, totals: usize): f64 {
  let sums = f64x2.splat(0);
  let at: usize = 0;
  for (const end = bytesOf(count & ~1); at < end; at += 16) {
    const values = v128.load(row + at);
    sums = f64x2.add(sums, values);
    v128.store(totals + at, f64x2.add(v128.load(totals + at), values));
  }
  if ((count & 1) === 0) return laneSum(sums);
  store<f64>(totals + at, load<f64>(totals + at) + load<f64>(row + at));
  return laneSum(sums) + load<f64>(row + at);
}
