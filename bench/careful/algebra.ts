// The kernels' algorithms in typed-array JavaScript, written for speed: the baseline that SIMD has to beat.
import { type Dense, identity, pickRows, range, rowOf, tabulate, zeros } from "../../src/data/dense.js";

export function transpose({ rows, columns, values }: Dense): Dense {
  return tabulate(columns, rows, (i, j) => values[j * columns + i]);
}

/** A·Bᵀ in blocks of 4 × 2. With `lower`, only blocks that reach the lower triangle. */
export function multiplyRows(a: Dense, b: Dense, lower = false): Dense {
  const result = zeros(a.rows, b.rows);
  const [x, y, out, depth, width] = [a.values, b.values, result.values, a.columns, b.rows];
  for (let i = 0; i < a.rows; i += 4) {
    const [r0, r1, r2, r3] = [i, Math.min(i + 1, a.rows - 1), Math.min(i + 2, a.rows - 1), Math.min(i + 3, a.rows - 1)];
    const [a0, a1, a2, a3] = [r0 * depth, r1 * depth, r2 * depth, r3 * depth];
    for (let j = 0; j < (lower ? r3 + 1 : width); j += 2) {
      const next = Math.min(j + 1, width - 1);
      const b0 = j * depth;
      const b1 = next * depth;
      let s00 = 0;
      let s01 = 0;
      let s10 = 0;
      let s11 = 0;
      let s20 = 0;
      let s21 = 0;
      let s30 = 0;
      let s31 = 0;
      for (let k = 0; k < depth; k++) {
        const p = y[b0 + k];
        const q = y[b1 + k];
        s00 += x[a0 + k] * p;
        s01 += x[a0 + k] * q;
        s10 += x[a1 + k] * p;
        s11 += x[a1 + k] * q;
        s20 += x[a2 + k] * p;
        s21 += x[a2 + k] * q;
        s30 += x[a3 + k] * p;
        s31 += x[a3 + k] * q;
      }
      out[r0 * width + j] = s00;
      out[r0 * width + next] = s01;
      out[r1 * width + j] = s10;
      out[r1 * width + next] = s11;
      out[r2 * width + j] = s20;
      out[r2 * width + next] = s21;
      out[r3 * width + j] = s30;
      out[r3 * width + next] = s31;
    }
  }
  return result;
}

export function gram(a: Dense): Dense {
  const result = multiplyRows(a, a, true);
  for (let i = 0; i < a.rows; i++)
    for (let j = 0; j < i; j++) result.values[j * a.rows + i] = result.values[i * a.rows + j];
  return result;
}

function dot(x: Float64Array, y: Float64Array, length: number = x.length): number {
  let total = 0;
  for (let i = 0; i < length; i++) total += x[i] * y[i];
  return total;
}

function addScaled(y: Float64Array, x: Float64Array, factor: number, length: number = x.length): void {
  for (let i = 0; i < length; i++) y[i] += factor * x[i];
}

export function orthonormalise(vectors: Dense): Dense {
  const basis: Float64Array[] = [];
  for (let row = 0; row < vectors.rows && basis.length < vectors.columns; row++) {
    const next = rowOf(vectors, row).slice();
    const before = dot(next, next);
    for (const earlier of basis) addScaled(next, earlier, -dot(next, earlier));
    if (dot(next, next) < before / 4) for (const earlier of basis) addScaled(next, earlier, -dot(next, earlier));
    const length = Math.sqrt(dot(next, next));
    if (length * length > 1e-18 * before) basis.push(next.map((value) => value / length));
  }
  return tabulate(basis.length, vectors.columns, (i, j) => basis[i][j]);
}

export function distances(rows: Dense, prototypes: Dense): Dense {
  const width = rows.columns;
  return tabulate(rows.rows, prototypes.rows, (i, j) => {
    let total = 0;
    for (let k = 0; k < width; k++) total += (rows.values[i * width + k] - prototypes.values[j * width + k]) ** 2;
    return Math.sqrt(total);
  });
}

/** Householder reduction and implicit QL. The vectors are rows, by falling eigenvalue. */
export function eigen(matrix: Dense): { values: Float64Array; vectors: Dense } {
  const n = matrix.rows;
  const a = Array.from({ length: n }, (_, row) => rowOf(matrix, row).slice());
  const [d, e] = [new Float64Array(n), new Float64Array(n)];
  for (let i = n - 1; i > 0; i--) {
    const u = a[i];
    const squared = dot(u, u, i);
    e[i - 1] = (u[i - 1] > 0 ? -1 : 1) * Math.sqrt(squared);
    const factor = squared === 0 ? 0 : 1 / Math.sqrt(squared - u[i - 1] * e[i - 1]);
    u[i - 1] -= e[i - 1];
    for (let j = 0; j < i; j++) u[j] *= factor;
    const w = new Float64Array(i);
    for (let r = 0; r < i; r++) {
      w[r] += dot(a[r], u, r + 1);
      addScaled(w, a[r], u[r], r);
    }
    addScaled(w, u, -dot(u, w, i) / 2, i);
    for (let r = 0; r < i; r++) for (let j = 0, line = a[r]; j <= r; j++) line[j] -= u[r] * w[j] + w[r] * u[j];
  }
  const q = identity(n);
  for (let row = 0; row < n; row++) {
    d[row] = a[row][row];
    const line = rowOf(q, row);
    for (let i = n - 1; i > 0; i--) addScaled(line, a[i], -dot(line, a[i], i), i);
  }
  const vectors = transpose(q);
  const tolerance = Number.EPSILON * Math.max(...d.map(Math.abs), ...e.map(Math.abs));
  for (let low = 0; low < n - 1; ) {
    let top = low;
    while (top < n - 1 && Math.abs(e[top]) > tolerance) top++;
    if (top === low) low++;
    else sweep(d, e, low, top, vectors);
  }
  const order = range(n).sort((i, j) => d[j] - d[i]);
  return { values: Float64Array.from(order, (at) => d[at]), vectors: pickRows(vectors, order) };
}

function sweep(d: Float64Array, e: Float64Array, low: number, top: number, { columns: n, values }: Dense): void {
  const ratio = (d[low + 1] - d[low]) / (2 * e[low]);
  let pivot = d[top] - d[low] + e[low] / (ratio + (ratio < 0 ? -1 : 1) * Math.sqrt(ratio * ratio + 1));
  let [s, c, moved] = [1, 1, 0];
  for (let i = top - 1; i >= low; i--) {
    const [bulge, kept] = [s * e[i], c * e[i]];
    e[i + 1] = Math.sqrt(bulge * bulge + pivot * pivot);
    [s, c] = e[i + 1] > 0 ? [bulge / e[i + 1], pivot / e[i + 1]] : [0, 1];
    const turned = (d[i] - d[i + 1] + moved) * s + 2 * c * kept;
    d[i + 1] += s * turned - moved;
    moved = s * turned;
    pivot = c * turned - kept;
    for (let at = i * n; at < (i + 1) * n; at++) {
      const x = values[at];
      values[at] = c * x - s * values[at + n];
      values[at + n] = s * x + c * values[at + n];
    }
  }
  d[low] -= moved;
  [e[low], e[top]] = [pivot, 0];
}
