// The lazy associative classifier. An item is a column in the state that the row to classify has there, held as the
// set of training rows that share it: `words` u64, an even count. No pointer needs aligning.
import { countBothByClass } from "../information/popcount";

/** One item a column, for a row of f64. Planes and cuts are as in information/states.ts. Bits past the rows may be set. */
export function gatherItems(
  row: usize,
  columns: i32,
  cuts: usize,
  states: i32,
  planes: usize,
  words: i32,
  items: usize,
): void {
  const bytes = (<usize>words) << 3;
  for (let j = 0; j < columns; j++, items += bytes, planes += bytes * (states - 1)) {
    let state = 0;
    for (let s = 1; s < states; s++, cuts += 8) state += <i32>(load<f64>(row + (j << 3)) >= load<f64>(cuts));
    if (state > 0) {
      memory.copy(items, planes + bytes * (state - 1), bytes);
      continue;
    }
    for (let at: usize = 0; at < bytes; at += 16) {
      let others = i64x2.splat(0);
      for (let s = 0; s < states - 1; s++) others = v128.or(others, v128.load(planes + bytes * s + at));
      v128.store(items + at, v128.not(others));
    }
  }
}

/**
 * Adds the rules that extend the row set `matching` (all ones at first) by up to `depth` of the `count` items. A rule's
 * confidence for class c is w_c·n_c ÷ Σ w_k·n_k over its matching rows; it counts if n_c ≥ minSupport and it reaches
 * minConfidence. `tally` holds two f64 a class: the summed confidence, and the rules. Training rows are sorted by class,
 * the i32 `ends` say where each stops, and `weights` are f64. `counts` is scratch for one i32 a class. `matching` is
 * followed by room for depth − 1 more sets and 8 bytes.
 */
export function tallyRules(
  items: usize,
  count: i32,
  words: i32,
  matching: usize,
  depth: i32,
  ends: usize,
  weights: usize,
  classes: i32,
  minSupport: i32,
  minConfidence: f64,
  counts: usize,
  tally: usize,
): void {
  const bytes = (<usize>words) << 3;
  for (let left = count - 1; left >= 0; left--, items += bytes) {
    if (inline.always(countBothByClass(matching, items, ends, classes, counts)) < minSupport) continue;
    let total: f64 = 0;
    for (let c = 0; c < classes; c++) total += load<f64>(weights + (c << 3)) * load<i32>(counts + (c << 2));
    for (let c = 0; c < classes; c++) {
      const support = load<i32>(counts + (c << 2));
      const confidence = (load<f64>(weights + (c << 3)) * support) / total;
      const holds = i64x2.splat(-(<i64>(<i32>(support >= minSupport) & <i32>(confidence >= minConfidence))));
      v128.store(tally + (c << 4), f64x2.add(v128.load(tally + (c << 4)), v128.and(f64x2(confidence, 1), holds)));
    }
    if (depth == 1) continue;
    const both = matching + bytes;
    for (let at: usize = 0; at < bytes; at += 16) {
      v128.store(both + at, v128.and(v128.load(matching + at), v128.load(items + at)));
    }
    const rest = items + bytes;
    tallyRules(rest, left, words, both, depth - 1, ends, weights, classes, minSupport, minConfidence, counts, tally);
  }
}
