import { argmax, dot, pickValues, range, rowOf, sum, zeros } from "../data/dense.js";
import { counted, EvofeatError } from "../data/errors.js";
import type { Data, Label, Labels } from "../data/interfaces.js";
import {
  countClasses,
  type Encoded,
  encodeClasses,
  encodeLabels,
  looksMeasured,
  pick,
  rowsByClass,
} from "../data/labels.js";
import { centred, encodeMeasured, type Measured } from "../data/measured.js";
import { anything, checkOptions, flag } from "../data/options.js";
import { type SparseLine, sortedLine } from "../data/sparse.js";
import { toView } from "../data/to-view.js";
import { panels, type View } from "../data/view.js";
import { sparseTranspose } from "../kernels/algebra/entry-moments.js";
import { fTail } from "./distributions.js";
import { falseDiscoveryRates } from "./significance.js";

const CELLS_PER_BAND = 1 << 17;

/** How one column, taken alone, differs between the classes. */
export interface ColumnStatistics<L extends Label = Label> {
  /** Its index in X. */
  readonly column: number;
  /** One for each class, in sorted order. */
  readonly means: number[];
  /** The class with the largest mean. */
  readonly highest: L;
  /** Of a one-way analysis of variance: 0 for a constant column, and Infinity for one that is constant in each class. */
  readonly f: number;
  /** The chance of so strong a result from noise. */
  readonly p: number;
  /** Benjamini and Hochberg's false discovery rate, over all the columns. */
  readonly q: number;
  /** With two classes, the second's against the first. With more, the highest class's against the rest. */
  readonly auc: number;
}

/** How one column, taken alone, follows a number. */
export interface ColumnCorrelation extends Pick<ColumnStatistics, "column" | "p" | "q"> {
  /** Pearson's r: 0 for a constant column. */
  readonly correlation: number;
}

/** The options of `columnStatistics`. */
export interface ColumnStatisticsOptions {
  /** Whether y holds numbers, which gives correlations. By default it does where it looks like a measurement. */
  numbers?: boolean;
  /** One id a row. A group's rows of one class are averaged, so that replicates do not count as more evidence. */
  groups?: Labels;
}

/**
 * Tests each column by itself, in the order of the columns. The tests assume roughly normal values, so normalise counts
 * and take logarithms first. They make no use of pairing.
 */
export function columnStatistics(
  X: Data,
  y: Labels<number>,
  options: ColumnStatisticsOptions & { numbers: true },
): ColumnCorrelation[];
export function columnStatistics<L extends Label>(
  X: Data,
  y: Labels<L>,
  options?: ColumnStatisticsOptions,
): ColumnStatistics<L>[];
export function columnStatistics(X: Data, y: Labels, options?: ColumnStatisticsOptions): object[] {
  const { groups, numbers } = checkOptions("columnStatistics", options, { groups: anything, numbers: flag });
  const view = toView(X);
  return (numbers ?? looksMeasured(encodeLabels(y, view.rows)))
    ? correlate(view, encodeMeasured(y, view.rows), groups)
    : compareClasses(view, encodeClasses(y, view.rows), groups);
}

function correlate(view: View, { classOf, values }: Measured, groups: Labels | undefined): ColumnCorrelation[] {
  const samples = samplesOf(classOf, groups);
  if (samples.length < 3) {
    const message = `A correlation cannot be tested on ${counted(samples.length, groups ? "group" : "row")}. It needs three.`;
    throw new EvofeatError("INVALID_LABELS", message);
  }
  const y = centred(Float64Array.from(samples, (rows) => sum(pickValues(values, rows)) / rows.length));
  const found: Omit<ColumnCorrelation, "q">[] = [];
  const length = Math.sqrt(dot(y, y));
  for (const { indices, values } of sampleColumns(view, samples)) {
    // From its first value, a constant column is exactly 0.
    const origin = values.length === y.length ? values[0] : 0;
    const mean = sum(values.map((value) => value - origin)) / y.length;
    let [products, squares] = [0, (y.length - values.length) * mean * mean];
    for (let at = 0; at < values.length; at++) {
      const x = values[at] - origin;
      products += x * y[indices[at]];
      squares += (x - mean) * (x - mean);
    }
    const correlation = Math.max(-1, Math.min(1, products / Math.sqrt(squares) / length || 0));
    const share = correlation * correlation;
    found.push({
      column: found.length,
      correlation,
      p: fTail(((y.length - 2) * share) / (1 - share), 1, y.length - 2),
    });
  }
  const rates = falseDiscoveryRates(found.map(({ p }) => p));
  return found.map((column, at) => ({ ...column, q: rates[at] }));
}

function compareClasses<L extends Label>(
  view: View,
  encoded: Encoded<L>,
  groups: Labels | undefined,
): ColumnStatistics<L>[] {
  const { classes } = encoded;
  const samples = samplesOf(encoded.classOf, groups);
  const classOf = Int32Array.from(samples, ([row]) => encoded.classOf[row]);
  const counts = countClasses(classOf, classes.length);
  if (samples.length === classes.length) {
    const unit = groups === undefined ? "row" : "group";
    throw new EvofeatError(
      "INVALID_LABELS",
      `Every class has one ${unit}, so there is no spread to test a column against. Some class needs two ${unit}s.`,
    );
  }

  const found: Omit<ColumnStatistics<L>, "q">[] = [];
  for (const column of sampleColumns(view, samples)) {
    const { means, f } = analyseVariance(column, classOf, counts);
    const highest = argmax(means);
    const p = fTail(f, classes.length - 1, samples.length - classes.length);
    const auc = areaUnderRoc(column, classOf, counts, classes.length === 2 ? 1 : highest);
    found.push({ column: found.length, means, highest: classes[highest], f, p, auc });
  }
  const rates = falseDiscoveryRates(found.map(({ p }) => p));
  return found.map(({ auc, ...rest }, at) => ({ ...rest, q: rates[at], auc }));
}

/** The rows of each independent sample: one row, or a group's rows of one class. */
function samplesOf(classOf: Int32Array, groups: Labels | undefined): number[][] {
  if (groups === undefined) return Array.from(classOf, (_, row) => [row]);
  const groupOf = encodeLabels(groups, classOf.length, "groups").classOf;
  const pairs = encodeLabels(Array.from(groupOf, (group, row) => group * classOf.length + classOf[row]));
  return rowsByClass(pairs.classOf, pairs.classes.length);
}

/** Each column over the samples. Of a sparse table it has only the entries. */
function* sampleColumns(view: View, samples: readonly number[][]): Generator<SparseLine> {
  if (view.isSparse) return yield* sampleEntries(view, samples);
  const indices = range(samples.length);
  const width = Math.ceil(CELLS_PER_BAND / view.rows);
  const cells = new Float64Array(view.rows * width);
  for (const panel of panels(view, view.rows, width)) {
    view.read(panel, cells);
    const band = zeros(panel.columns, samples.length);
    for (const [sample, rows] of samples.entries()) {
      for (let column = 0; column < panel.columns; column++) {
        const first = cells[rows[0] * panel.columns + column];
        let total = 0;
        for (let at = 1; at < rows.length; at++) total += cells[rows[at] * panel.columns + column] - first;
        band.values[column * samples.length + sample] = first + total / rows.length;
      }
    }
    for (let at = 0; at < band.rows; at++) yield { length: samples.length, indices, values: rowOf(band, at) };
  }
}

function* sampleEntries(view: View, samples: readonly number[][]): Generator<SparseLine> {
  const sampleOf = new Int32Array(view.rows);
  for (const [sample, rows] of samples.entries()) for (const row of rows) sampleOf[row] = sample;
  const { indptr, indices, values } = sparseTranspose(view);
  for (let column = 0; column < view.columns; column++) {
    const [from, to] = [indptr[column], indptr[column + 1]];
    const own = {
      length: samples.length,
      indices: pick(sampleOf, indices.subarray(from, to)),
      values: values.subarray(from, to),
    };
    const line = sortedLine(own);
    yield { ...line, values: line.values.map((total, at) => total / samples[line.indices[at]].length) };
  }
}

/** F = (between-class squares / (L − 1)) / (within-class squares / (N − L)). */
function analyseVariance(
  { length, indices, values }: SparseLine,
  classOf: Int32Array,
  counts: Int32Array,
): { means: number[]; f: number } {
  // Running means stay exact where the values are equal, so rounding cannot make a constant column significant.
  const means = Array.from(counts, () => 0);
  const seen = new Int32Array(counts.length);
  let overall = 0;
  for (let at = 0; at < values.length; at++) {
    const index = classOf[indices[at]];
    means[index] += (values[at] - means[index]) / ++seen[index];
    overall += (values[at] - overall) / (at + 1);
  }
  overall *= values.length / length;
  let [within, between] = [0, 0];
  for (let index = 0; index < counts.length; index++) {
    means[index] *= seen[index] / counts[index];
    within += (counts[index] - seen[index]) * means[index] * means[index];
    between += counts[index] * (means[index] - overall) * (means[index] - overall);
  }
  for (let at = 0; at < values.length; at++) {
    const gap = values[at] - means[classOf[indices[at]]];
    within += gap * gap;
  }
  return { means, f: between === 0 ? 0 : (between / within) * ((length - counts.length) / (counts.length - 1)) };
}

/** The chance that a value of the positive class is above one of the rest, with ties counting half. */
function areaUnderRoc(
  { length, indices, values }: SparseLine,
  classOf: Int32Array,
  counts: Int32Array,
  positive: number,
): number {
  const sorted = new Float64Array(values.length);
  let [low, high] = [0, values.length];
  for (let at = 0; at < values.length; at++) sorted[classOf[indices[at]] === positive ? low++ : --high] = values[at];
  const [positives, others] = [sorted.subarray(0, low).sort(), sorted.subarray(low).sort()];
  const [positiveZeros, otherZeros] = [counts[positive] - positives.length, length - counts[positive] - others.length];
  let [below, notAbove, wins] = [0, 0, (positiveZeros * otherZeros) / 2];
  for (const value of others) wins += (positiveZeros * (1 - Math.sign(value))) / 2;
  for (const value of positives) {
    while (below < others.length && others[below] < value) below++;
    while (notAbove < others.length && others[notAbove] <= value) notAbove++;
    wins += (below + notAbove + otherZeros * (1 + Math.sign(value))) / 2;
  }
  return wins / (counts[positive] * (length - counts[positive]));
}
