// The kernels' algorithm for three states in careful typed-array JS: bit-planes, popcounts and a table of n·log n.

export interface Packed {
  readonly rows: number;
  readonly columns: number;
  readonly words: number;
  /** [column][word][state 1, state 2] */
  readonly planes: Int32Array;
  /** [column][state] */
  readonly margins: Int32Array;
}

/** Cuts at the mean ± half a deviation, or between the values of a column that has at most three. */
function cutsOf(X: readonly Float64Array[]): [Float64Array, Float64Array] {
  const [first] = X;
  const [sums, squares] = [new Float64Array(first.length), new Float64Array(first.length)];
  for (const row of X) {
    for (let j = 0; j < row.length; j++) {
      const shifted = row[j] - first[j];
      sums[j] += shifted;
      squares[j] += shifted * shifted;
    }
  }
  const [low, high] = [new Float64Array(first.length), new Float64Array(first.length)];
  for (let j = 0; j < first.length; j++) {
    const seen = [first[j]];
    for (let i = 1; i < X.length && seen.length < 4; i++) if (!seen.includes(X[i][j])) seen.push(X[i][j]);
    const [a, b = Number.POSITIVE_INFINITY, c = Number.POSITIVE_INFINITY] = seen.sort((p, q) => p - q);
    const shift = sums[j] / X.length;
    const reach = (0.5 + 1e-9) * Math.sqrt(squares[j] / X.length - shift * shift);
    low[j] = seen.length < 4 ? (a + b) / 2 : first[j] + shift - reach;
    high[j] = seen.length < 4 ? (b + c) / 2 : first[j] + shift + reach;
  }
  return [low, high];
}

export function pack(X: readonly Float64Array[]): Packed {
  const [low, high] = cutsOf(X);
  const [rows, columns, words] = [X.length, low.length, Math.ceil(X.length / 32)];
  const planes = new Int32Array(2 * words * columns);
  for (let i = 0; i < rows; i++) {
    const row = X[i];
    for (let j = 0, at = 2 * (i >> 5); j < columns; j++, at += 2 * words) {
      const top = +(row[j] >= high[j]);
      planes[at] |= (+(row[j] >= low[j]) ^ top) << i;
      planes[at + 1] |= top << i;
    }
  }
  const margins = new Int32Array(3 * columns);
  for (let j = 0, at = 0; j < columns; j++) {
    for (let k = 0; k < 2 * words; k++) margins[3 * j + 1 + (k & 1)] += popcount(planes[at++]);
    margins[3 * j] = rows - margins[3 * j + 1] - margins[3 * j + 2];
  }
  return { rows, columns, words, planes, margins };
}

function popcount(word: number): number {
  const pairs = (word - ((word >>> 1) & 0x55555555)) | 0;
  const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

function termsOf({ rows, columns, margins }: Packed): [Float64Array, Float64Array] {
  const t = new Float64Array(rows + 1).map((_, n) => (n === 0 ? 0 : (n * Math.log2(n)) / rows));
  return [
    t,
    new Float64Array(columns).map((_, j) => t[margins[3 * j]] + t[margins[3 * j + 1]] + t[margins[3 * j + 2]]),
  ];
}

/** The packed lower triangle. */
export function informationTriangle(packed: Packed): Float64Array {
  const { columns } = packed;
  const [t, sums] = termsOf(packed);
  const triangle = new Float64Array((columns * (columns + 1)) / 2);
  for (let i = 0; i < columns; i++) fillRow(packed, t, sums, i, triangle.subarray((i * (i + 1)) / 2));
  return triangle;
}

function fillRow(
  { rows, words, planes, margins }: Packed,
  t: Float64Array,
  sums: Float64Array,
  i: number,
  out: Float64Array,
): void {
  const base = t[rows] - sums[i];
  for (let j = 0, b = 0; j <= i; j++) {
    let n11 = 0;
    let n12 = 0;
    let n21 = 0;
    let n22 = 0;
    for (let a = 2 * words * i, end = a + 2 * words; a < end; a += 2, b += 2) {
      n11 += popcount(planes[a] & planes[b]);
      n12 += popcount(planes[a] & planes[b + 1]);
      n21 += popcount(planes[a + 1] & planes[b]);
      n22 += popcount(planes[a + 1] & planes[b + 1]);
    }
    const n01 = margins[3 * j + 1] - n11 - n21;
    const n02 = margins[3 * j + 2] - n12 - n22;
    const row0 = t[margins[3 * i] - n01 - n02] + t[n01] + t[n02];
    const row1 = t[margins[3 * i + 1] - n11 - n12] + t[n11] + t[n12];
    const row2 = t[margins[3 * i + 2] - n21 - n22] + t[n21] + t[n22];
    out[j] = Math.max(0, row0 + row1 + row2 + base - sums[j]);
  }
}

export function relevanceOf(packed: Packed, y: readonly number[]): Float64Array {
  const { rows, words, planes } = packed;
  const [t, sums] = termsOf(packed);
  const sizes = new Int32Array(y.reduce((a, b) => Math.max(a, b)) + 1);
  for (const label of y) sizes[label]++;
  const base = sizes.reduce((total, size) => total - t[size], t[rows]);
  const cells = new Int32Array(3 * sizes.length);
  return sums.map((own, j) => {
    cells.fill(0);
    for (let i = 0; i < rows; i++) {
      const at = 2 * (words * j + (i >> 5));
      cells[3 * y[i] + ((planes[at] >>> i) & 1) + 2 * ((planes[at + 1] >>> i) & 1)]++;
    }
    return cells.reduce((total, count) => total + t[count], base - own);
  });
}
