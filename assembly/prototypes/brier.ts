import { bytesOf, laneSum } from "../algebra/vector";

/** Odds are held above this, so that squaring them never reaches the slow subnormal numbers. */
const LEAST_ODDS: f64 = 1e-100;

/**
 * Adds to totals[t] the Brier score Σ_rows Σ_j (p_j − [j is the row's class])² of p = softmax(β·2^t·scores),
 * for t below `doublings`. Doubling the inverse temperature squares the odds, so each score needs one exponential.
 * `scores` is row-major f64, `classOf` i32, and `odds` scratch for `columns` + 1 values.
 */
export function addBrierScores(
  scores: usize,
  rows: i32,
  columns: i32,
  classOf: usize,
  inverseTemperature: f64,
  doublings: i32,
  odds: usize,
  totals: usize,
): void {
  const width = bytesOf(columns);
  const floor = f64x2.splat(LEAST_ODDS);
  for (let i = 0; i < rows; i++, scores += width) {
    let top = load<f64>(scores);
    for (let at: usize = 8; at < width; at += 8) top = max(top, load<f64>(scores + at));
    let sum: f64 = 0;
    for (let at: usize = 0; at < width; at += 8) {
      const value = max(LEAST_ODDS, Math.exp(inverseTemperature * (load<f64>(scores + at) - top)));
      store<f64>(odds + at, value);
      sum += value;
    }
    store<f64>(odds + width, 0);
    const own = odds + bytesOf(load<i32>(classOf + 4 * i));
    for (let t = 0; t < doublings; t++) {
      const right = load<f64>(own) / sum;
      let sums = f64x2.splat(0);
      for (let at: usize = 0; at < width; at += 16) {
        const pair = v128.load(odds + at);
        const squared = f64x2.pmax(floor, f64x2.mul(pair, pair));
        v128.store(odds + at, squared);
        sums = f64x2.add(sums, squared);
      }
      const squares = laneSum(sums);
      store<f64>(totals + bytesOf(t), load<f64>(totals + bytesOf(t)) + squares / (sum * sum) - 2 * right + 1);
      sum = squares;
    }
  }
}
