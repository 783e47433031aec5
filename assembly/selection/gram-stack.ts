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

/** For each k, it writes tr(stack[k]·A) and then xᵀ·stack[k]·x. A is symmetric, and its lower triangle is read. */
export function traceStack(stack: usize, count: i32, n: i32, a: usize, stride: i32, x: usize, target: usize): void {
  for (let k = 0; k < count; k++, target += 16) {
    let trace: f64 = 0;
    let form: f64 = 0;
    for (let i = 0, row = a; i < n; stack += bytesOf(++i), row += bytesOf(stride)) {
      const diagonal = load<f64>(stack + bytesOf(i));
      const own = load<f64>(x + bytesOf(i));
      trace += 2 * dot(stack, row, i) + diagonal * load<f64>(row + bytesOf(i));
      form += own * (2 * dot(stack, x, i) + diagonal * own);
    }
    store<f64>(target, trace);
    store<f64>(target, form, 8);
  }
}
