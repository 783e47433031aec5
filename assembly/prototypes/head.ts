import { bytesOf, laneSum } from "../algebra/vector";

/** A class whose log odds are this far below the best one's counts as impossible, so no product is subnormal and slow. */
const LEAST_LOG_ODDS: f64 = -200;

/**
 * What Newton's method needs to fit a head. A row's probabilities are p = softmax(β·s + a·v + o), for its scores s and
 * each class's `noise` v and `logPriors` o. Its loss is −log(p_y + floors_y), where y is its class. Six sums over the
 * rows go to `totals`: the loss; its slopes in β and in a; and the Gauss-Newton curvatures in (β, β), (β, a) and (a, a).
 * A seventh is the Brier score.
 *
 * `scores` is row-major f64, and `classOf` i32. With an odd number of columns, one finite value is read past the scores
 * and `noise`, and one past `logPriors`, which must be −1e300. `work` holds `columns` + 1 values.
 */
export function sumHeadLoss(
  scores: usize,
  rows: i32,
  columns: i32,
  classOf: usize,
  noise: usize,
  logPriors: usize,
  floors: usize,
  beta: f64,
  a: f64,
  work: usize,
  totals: usize,
): void {
  const width = bytesOf(columns);
  const zero = f64x2.splat(0);
  memory.fill(totals, 0, 56);
  for (let i = 0; i < rows; i++, scores += width) {
    const own = bytesOf(load<i32>(classOf + 4 * i));
    // Measured from the row's own class, the slopes are plain means, and lose no digits.
    const ownScore = v128.load64_splat(scores + own);
    const ownNoise = v128.load64_splat(noise + own);
    let tops = f64x2.splat(-Infinity);
    for (let at: usize = 0; at < width; at += 16) {
      const ofScores = f64x2.mul(f64x2.splat(beta), f64x2.sub(v128.load(scores + at), ownScore));
      const ofNoise = f64x2.mul(f64x2.splat(a), f64x2.sub(v128.load(noise + at), ownNoise));
      const logOdds = f64x2.add(f64x2.add(ofScores, ofNoise), v128.load(logPriors + at));
      v128.store(work + at, logOdds);
      tops = f64x2.pmax(tops, logOdds);
    }
    const top = f64x2.splat(max(f64x2.extract_lane(tops, 0), f64x2.extract_lane(tops, 1)));
    for (let at: usize = 0; at < width; at += 16) v128.store(work + at, oddsOf(f64x2.sub(v128.load(work + at), top)));

    let total = zero;
    let squares = zero;
    let bySs = zero;
    let bySv = zero;
    let byVv = zero;
    let byS = zero;
    let byV = zero;
    for (let at: usize = 0; at < width; at += 16) {
      const odds = v128.load(work + at);
      const s = f64x2.sub(v128.load(scores + at), ownScore);
      const v = f64x2.sub(v128.load(noise + at), ownNoise);
      const oddsS = f64x2.mul(odds, s);
      const oddsV = f64x2.mul(odds, v);
      total = f64x2.add(total, odds);
      squares = f64x2.add(squares, f64x2.mul(odds, odds));
      byS = f64x2.add(byS, oddsS);
      byV = f64x2.add(byV, oddsV);
      bySs = f64x2.add(bySs, f64x2.mul(oddsS, s));
      bySv = f64x2.add(bySv, f64x2.mul(oddsS, v));
      byVv = f64x2.add(byVv, f64x2.mul(oddsV, v));
    }
    const share = 1 / laneSum(total);
    const right = share * load<f64>(work + own);
    const likelihood = right + load<f64>(floors + own);
    const weight = right / likelihood;
    const meanS = share * laneSum(byS);
    const meanV = share * laneSum(byV);
    addTo(totals, -Math.log(likelihood));
    addTo(totals + 8, weight * meanS);
    addTo(totals + 16, weight * meanV);
    addTo(totals + 24, weight * share * laneSum(bySs) - weight * meanS * meanS);
    addTo(totals + 32, weight * share * laneSum(bySv) - weight * meanS * meanV);
    addTo(totals + 40, weight * share * laneSum(byVv) - weight * meanV * meanV);
    addTo(totals + 48, share * share * laneSum(squares) - 2 * right + 1);
  }
}

function addTo(total: usize, value: f64): void {
  store<f64>(total, load<f64>(total) + value);
}

/** exp(x) for x ≤ 0, to eleven digits, as 2^k·exp(r) with |r| ≤ ½·log 2 and exp(r) by its Taylor series. */
function oddsOf(x: v128): v128 {
  const least = f64x2.splat(LEAST_LOG_ODDS);
  const held = f64x2.pmax(least, x);
  // Adding 1.5·2^52 rounds to a whole number, and leaves it in the low bits.
  const rounder = f64x2.splat(6755399441055744.0);
  const k = f64x2.add(f64x2.mul(held, f64x2.splat(Math.LOG2E)), rounder);
  const r = f64x2.sub(held, f64x2.mul(f64x2.sub(k, rounder), f64x2.splat(Math.LN2)));
  const r2 = f64x2.mul(r, r);
  const r4 = f64x2.mul(r2, r2);
  const low = f64x2.add(line(1, 1, r), f64x2.mul(r2, line(1.0 / 2, 1.0 / 6, r)));
  const middle = f64x2.add(line(1.0 / 24, 1.0 / 120, r), f64x2.mul(r2, line(1.0 / 720, 1.0 / 5040, r)));
  const series = f64x2.add(low, f64x2.mul(r4, f64x2.add(middle, f64x2.mul(r4, line(1.0 / 40320, 1.0 / 362880, r)))));
  return v128.and(i64x2.add(series, i64x2.shl(k, 52)), f64x2.gt(x, least));
}

function line(intercept: f64, slope: f64, x: v128): v128 {
  return f64x2.add(f64x2.splat(intercept), f64x2.mul(f64x2.splat(slope), x));
}
