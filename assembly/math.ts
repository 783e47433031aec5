// JavaScript engines differ in the last bit of Math.exp and Math.log. AssemblyScript's own are the same everywhere.

export function exp(x: f64): f64 {
  return Math.exp(x);
}

export function log(x: f64): f64 {
  return Math.log(x);
}

/** p_j = exp(β·s_j) / Σ_k exp(β·s_k), in place, for each row of a row-major f64 matrix. */
export function softmaxRows(scores: usize, rows: i32, columns: i32, inverseTemperature: f64): void {
  const rowBytes = (<usize>columns) << 3;
  for (let i = 0; i < rows; i++, scores += rowBytes) {
    const end = scores + rowBytes;
    let top = load<f64>(scores);
    for (let at = scores; at < end; at += 8) top = max(top, load<f64>(at));
    let total: f64 = 0;
    for (let at = scores; at < end; at += 8) {
      const odds = Math.exp(inverseTemperature * (load<f64>(at) - top));
      store<f64>(at, odds);
      total += odds;
    }
    for (let at = scores; at < end; at += 8) store<f64>(at, load<f64>(at) / total);
  }
}
