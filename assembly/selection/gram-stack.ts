import { addScaled, bytesOf, dot } from "../algebra/vector";

// A stack is `count` symmetric f64 matrices of side n, one after another. Each holds its lower triangle alone, row by
// row. Other matrices are row-major, with `stride` values a row. All need 8-byte alignment.

/** Writes the lower triangle of Σ weights[k]·stack[k] to `target`. Weights of 0 cost nothing. */
export function mixStack(stack: usize, count: i32, n: i32, weights: usize, target: usize, stride: i32): void {
  const size = bytesOf((n * (n + 1)) >> 1);
  for (let i = 0; i < n; stack += bytesOf(++i), target += bytesOf(stride)) {
    memory.fill(target, 0, bytesOf(i + 1));
    for (let k = 0; k < count; k++) {
      const weight = load<f64>(weights + bytesOf(k));
      if (weight != 0) addScaled(target, stack + size * k, weight, i + 1);
    }
  }
}

/** traces[k] = tr(stack[k]·A), for a symmetric A of which the lower triangle is read. */
export function traceStack(stack: usize, count: i32, n: i32, a: usize, stride: i32, traces: usize): void {
  for (let k = 0; k < count; k++) {
    let total: f64 = 0;
    for (let i = 0, row = a; i < n; stack += bytesOf(++i), row += bytesOf(stride)) {
      total += 2 * dot(stack, row, i) + load<f64>(stack + bytesOf(i)) * load<f64>(row + bytesOf(i));
    }
    store<f64>(traces + bytesOf(k), total);
  }
}
