import { addScaled, bytesOf, dot } from "../algebra/vector";
import { BETA, DIAGONAL, HIGH, LOW, RESIDUAL, vectorOf } from "./dual";

/**
 * Coordinate ascent on the linear dual of dual.ts, with w = Σ β_i·x_i kept in place of a Gram matrix. Σ β = 0 is held
 * by an augmented Lagrangian of weight `penalty`, whose multiplier is the bias b. A visit to row i makes
 *
 *   r = y_i − w·x_i − b,   δ = clip(β_i + r / (‖x_i‖² + penalty)) − β_i,   w += δ·x_i,   b += penalty·δ.
 *
 * It visits places `from` up to `to` of the i32 list `order`, drawing each row at random from those left below
 * `active`. A row that r presses against its bound by more than `slack` is dropped, and the others are written back
 * from place `kept` on. Returns the new `kept`.
 *
 * `rows` is row-major f64. `plane` holds w, then b, then Σ β, then the largest |r| that a row was free to follow.
 */
export function descendRows(
  dual: usize,
  stride: i32,
  rows: usize,
  columns: i32,
  plane: usize,
  penalty: f64,
  order: usize,
  from: i32,
  to: i32,
  active: i32,
  kept: i32,
  slack: f64,
  seed: u32,
): i32 {
  const betas = vectorOf(dual, stride, BETA);
  const lows = vectorOf(dual, stride, LOW);
  const highs = vectorOf(dual, stride, HIGH);
  const diagonal = vectorOf(dual, stride, DIAGONAL);
  const targets = vectorOf(dual, stride, RESIDUAL);
  const tail = plane + bytesOf(columns);
  let bias = load<f64>(tail);
  let total = load<f64>(tail, 8);
  let violation = load<f64>(tail, 16);

  for (let place = from; place < to; place++) {
    seed = seed * 1664525 + 1013904223;
    const drawn = order + 4 * (place + <i32>((<u64>seed * <u64>(active - place)) >> 32));
    const row = load<i32>(drawn);
    store<i32>(drawn, load<i32>(order + 4 * place));

    const at = bytesOf(row);
    const line = rows + at * columns;
    const residual = load<f64>(targets + at) - inline.always(dot(plane, line, columns)) - bias;
    const beta = load<f64>(betas + at);
    const bound = load<f64>((residual > 0 ? highs : lows) + at);
    if (beta != bound) {
      violation = max(violation, abs(residual));
      const ideal = beta + residual / (load<f64>(diagonal + at) + penalty);
      const next = residual > 0 ? min(ideal, bound) : max(ideal, bound);
      store<f64>(betas + at, next);
      inline.always(addScaled(plane, line, next - beta, columns));
      bias += penalty * (next - beta);
      total += next - beta;
    } else if (abs(residual) > slack) continue;
    store<i32>(order + 4 * kept++, row);
  }
  store<f64>(tail, bias);
  store<f64>(tail, total, 8);
  store<f64>(tail, violation, 16);
  return kept;
}
