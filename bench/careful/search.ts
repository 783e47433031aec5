// DEFE's search in typed-array JavaScript, by the kernels' own algorithm: packed genomes, the complement in closed
// form, and the dropped directions where they are fewer.

import { type Dense, stack, zeros } from "../../src/data/dense.js";
import type { Random } from "../../src/data/random.js";
import type { Measures, Trial } from "../../src/kernels/search/trial.js";
import { squaredLengths } from "../../src/linalg/rows.js";
import { multiplyRows } from "./algebra.js";

function bitAt(genome: Uint8Array, bit: number): number {
  return (genome[bit >> 3] >> (7 - (bit & 7))) & 1;
}

/** Fills in the coefficients and selection bits, and counts the latter. */
export function decode(genome: Uint8Array, coefficients: Float64Array, selected: Uint8Array): number {
  const m = coefficients.length;
  for (let i = 0; i < m; i++) {
    const byte = (11 * i) >> 3;
    const field =
      (((genome[byte] << 16) | (genome[byte + 1] << 8) | (genome[byte + 2] ?? 0)) >> (13 - ((11 * i) & 7))) & 2047;
    coefficients[i] = ((field & 1023) * (2 * (field >> 10) - 1)) / 1024;
  }
  let count = 0;
  for (let k = 0; k < m - 1; k++) {
    selected[k] = bitAt(genome, 11 * m + k);
    count += selected[k];
  }
  return count;
}

/** The coordinates whose selection bit is `wanted`, the last first, and then the one along the vector itself. */
export function complementCoordinates(
  rows: Dense,
  a: Float64Array,
  selected: Uint8Array,
  wanted: number,
  out: Float64Array,
  width: number,
): void {
  const m = rows.columns;
  const [ofX, ofT, moves] = [new Float64Array(m), new Float64Array(m), new Uint8Array(m)];
  let later = 0;
  for (let k = m - 1; k >= 0; k--) {
    const suffix = later + a[k] * a[k];
    ofX[k] = later > 0 ? later / Math.sqrt(suffix * later) : 1;
    ofT[k] = later > 0 ? a[k] / Math.sqrt(suffix * later) : 0;
    moves[k] = (later > 0 ? selected[k] === wanted : suffix === 0 && selected[k - 1] === wanted) ? 1 : 0;
    later = suffix;
  }
  const x = rows.values;
  for (let row = 0; row < rows.rows; row++) {
    let t = 0;
    let to = row * width;
    for (let k = m - 1, from = row * m + k; k >= 0; k--, from--) {
      if (moves[k] === 1) out[to++] = ofX[k] * x[from] - ofT[k] * t;
      t += a[k] * x[from];
    }
    if (wanted === 0) out[to] = t / Math.sqrt(later);
  }
}

export function scorer(trial: Trial): (genome: Uint8Array) => Measures {
  const { prototypes, validation, between, within, truth, prototypeWeights = [] } = trial;
  const rows = stack([prototypes, validation, between, within]);
  const [m, classes, judged] = [rows.columns, prototypes.rows, validation.rows];
  const [wholeNorms, wholeProducts] = [squaredLengths(rows), multiplyRows(validation, prototypes).values];
  const [coefficients, selected, scratch] = [new Float64Array(m), new Uint8Array(m), zeros(rows.rows, m).values];
  return (genome) => {
    const components = decode(genome, coefficients, selected);
    const dropped = 2 * components > m;
    const width = dropped ? m - components : components;
    complementCoordinates(rows, coefficients, selected, dropped ? 0 : 1, scratch, width);
    const part = (from: number, count: number): Dense => ({
      rows: count,
      columns: width,
      values: scratch.subarray(from * width),
    });
    const norms = squaredLengths(part(0, rows.rows));
    const products = multiplyRows(part(classes, judged), part(0, classes)).values;
    if (dropped) {
      for (let at = 0; at < norms.length; at++) norms[at] = wholeNorms[at] - norms[at];
      for (let at = 0; at < products.length; at++) products[at] = wholeProducts[at] - products[at];
    }
    let right = 0;
    for (let row = 0; row < judged; row++) {
      let best = Number.NEGATIVE_INFINITY;
      let winner = 0;
      for (let j = 0; j < classes; j++) {
        const nearness = products[row * classes + j] - norms[j] / 2;
        if (nearness > best) winner = j;
        if (nearness > best) best = nearness;
      }
      if (winner === truth[row]) right++;
    }
    const sums = [0, 0];
    for (let at = classes + judged; at < norms.length; at++) sums[at < rows.rows - within.rows ? 0 : 1] += norms[at];
    for (let at = 0; at < prototypeWeights.length; at++) sums[0] += prototypeWeights[at] * norms[at];
    return { accuracy: right / judged, between: sums[0], within: sums[1], components };
  };
}

export function breed(
  genomes: readonly Uint8Array[],
  parents: Int32Array,
  m: number,
  rate: number,
  random: Random,
): Uint8Array[] {
  const gap = (): number => Math.floor(Math.log(1 - random.fraction()) / Math.log1p(-rate));
  return genomes.map((_, child) => {
    const [genome, other] = [genomes[parents[2 * child]].slice(), genomes[parents[2 * child + 1]]];
    if (child === 0) return genome;
    const [from, to] = [random.below(11 * m), 11 * m + random.below(m)];
    for (let byte = from >> 3; byte <= to >> 3 && byte < genome.length; byte++) {
      const mask = (byte === from >> 3 ? 0xff >> (from & 7) : 0xff) & (byte === to >> 3 ? 0xff00 >> (to & 7) : 0xff);
      genome[byte] = (genome[byte] & ~mask) | (other[byte] & mask);
    }
    for (let bit = gap(); bit < 12 * m - 1; bit += 1 + gap()) genome[bit >> 3] ^= 0x80 >> (bit & 7);
    return genome;
  });
}
