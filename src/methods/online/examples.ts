// What OnlineLDA remembers of its examples. Every function gives a new value, and leaves the old one as it was.
import { batches } from "../../data/batches.js";
import { type Dense, diagonalOf, pickRows, rowOf, sum, zeros } from "../../data/dense.js";
import { EvofeatError } from "../../data/errors.js";
import type { Label, Labels } from "../../data/interfaces.js";
import { compareLabels, encodeLabels } from "../../data/labels.js";
import { PLAIN } from "../../data/shape.js";
import type { Steps } from "../../data/steps.js";
import type { Table } from "../../data/table.js";
import { View } from "../../data/view.js";
import { gram, multiply, type Operand, transposed } from "../../kernels/algebra/product.js";
import type { Scaling } from "../../kernels/panel.js";
import { absorb } from "../../ridge/metric.js";
import type { Saved } from "../../saved/load.js";
import type { State } from "../../saved/save.js";

/** How many examples calibrate the probabilities and the limits of `reject`. */
export const SAMPLE_SIZE = 400;
/** For the classes, and for the side of the matrix that is factored. */
const MOST_SIDE = 4096;
/** The examples that are kept must fit in a saved model. */
const MOST_CELLS = 40_000_000;

export interface Example<L extends Label = Label> {
  readonly label: L;
  readonly values: Float64Array;
  /** Of the values. The sample is the examples of lowest hash, so it does not depend on the order they came in. */
  readonly hash: number;
}

/** Running sums, which stand in for the examples once those outnumber the columns. */
export interface Sums {
  /** Classes × columns. */
  readonly means: Dense;
  /** The within-class scatter, columns × columns. */
  readonly scatter: Dense;
  /** The scatter's degrees of freedom. */
  readonly freedom: number;
}

export interface Memory<L extends Label = Label> {
  readonly classes: readonly L[];
  readonly counts: Int32Array;
  /** All of them while `sums` is null, and after that the sample. */
  readonly examples: readonly Example<L>[];
  readonly sums: Sums | null;
  /** While `sums` is null, the Gram matrix of the examples, measured from the first. */
  readonly products: Dense;
}

export function emptyMemory<L extends Label>(): Memory<L> {
  return { classes: [], counts: new Int32Array(0), examples: [], sums: null, products: zeros(0, 0) };
}

/** The memory with further examples. */
export function* remember<L extends Label>(memory: Memory<L>, view: View, y: Labels<L>): Steps<Memory<L>> {
  const { columns } = view;
  const labels = Array.from(y);
  const classes = [...new Set([...memory.classes, ...labels])].sort(compareLabels);
  const rows = sum(memory.counts) + view.rows;
  const side = Math.min(rows, columns);
  if (Math.max(classes.length, side) > MOST_SIDE || side * columns > MOST_CELLS) {
    throw new EvofeatError(
      "LIMIT_EXCEEDED",
      `OnlineLDA would hold ${rows} rows of ${columns} columns in ${classes.length} classes. It takes ${MOST_SIDE} ` +
        `classes, and with more than ${MOST_SIDE} columns, ${MOST_SIDE} rows and ${MOST_CELLS} values. Use fewer.`,
    );
  }
  const places = indicesIn(classes, memory.classes);
  const classOf = indicesIn(classes, labels);
  const counts = new Int32Array(classes.length);
  for (const [from, to] of places.entries()) counts[to] = memory.counts[from];

  if (memory.sums === null && rows <= columns) {
    for (const index of classOf) counts[index]++;
    const examples = [...memory.examples, ...examplesOf(view.toDense(), labels)];
    return { classes, counts, examples, sums: null, products: yield* extendProducts(memory.products, examples) };
  }
  if (memory.sums === null && memory.examples.length > 0) {
    const lines = [...memory.examples.map(({ values }) => values), ...examplesOf(view.toDense(), labels).map(valuesOf)];
    return yield* remember(emptyMemory(), viewOf(lines), [...memory.examples.map(labelOf), ...labels]);
  }

  const means = zeros(classes.length, columns);
  for (const [from, to] of places.entries()) rowOf(means, to).set(rowOf((memory.sums as Sums).means, from));
  let { scatter, freedom } = memory.sums ?? { scatter: zeros(columns, columns), freedom: 0 };
  let { examples } = memory;
  for (const { first, rows: batch } of batches(view)) {
    const dense = batch.toDense();
    const contrasts = absorb(dense, classOf.subarray(first), means, counts);
    if (contrasts.rows > 0) {
      const { values } = scatter;
      scatter = yield* gram(transposed(contrasts));
      for (let at = 0; at < values.length; at++) scatter.values[at] += values[at];
      freedom += contrasts.rows;
    }
    examples = sampleOf([...examples, ...examplesOf(dense, labels.slice(first, first + batch.rows))]);
    yield;
  }
  return { classes, counts, examples, sums: { means, scatter, freedom }, products: zeros(0, 0) };
}

/** The memory with only these of its classes. Where it no longer holds all their examples, the scatter stays whole. */
export function* keepClasses<L extends Label>(memory: Memory<L>, classes: readonly L[]): Steps<Memory<L>> {
  const places = indicesIn(memory.classes, classes);
  const counts = places.map((place) => memory.counts[place]);
  const kept = new Set(classes);
  const examples = memory.examples.filter(({ label }) => kept.has(label));
  if (memory.sums === null || examples.length === sum(counts)) {
    return yield* remember(emptyMemory(), viewOf(examples.map(valuesOf)), examples.map(labelOf));
  }
  return { ...memory, classes, counts, examples, sums: { ...memory.sums, means: pickRows(memory.sums.means, places) } };
}

export function sampleOf<L extends Label>(examples: readonly Example<L>[]): Example<L>[] {
  return [...examples].sort((a, b) => a.hash - b.hash || compareLabels(a.label, b.label)).slice(0, SAMPLE_SIZE);
}

/** Examples as a table, in which equal examples of a class are a group. */
export function tableOf(examples: readonly Example[]): Table {
  const target = encodeLabels(examples.map(labelOf));
  const keys = examples.map(({ hash }, at) => hash * MOST_SIDE + target.classOf[at]);
  const placeOf = new Map(keys.map((key, at) => [key, at]));
  const groupOf = new Int32Array(keys.map((key) => placeOf.get(key) as number));
  return { view: viewOf(examples.map(valuesOf)), shape: PLAIN, target, groupOf };
}

export function areSame(some: readonly Example[], others: readonly Example[]): boolean {
  return some.length === others.length && some.every((example, at) => example === others[at]);
}

/** Whether some class has two different examples. */
export function hasSpread({ examples, sums }: Memory): boolean {
  if (sums !== null) return sum(diagonalOf(sums.scatter)) > 0;
  const hashOf = new Map(examples.map(({ label, hash }) => [label, hash]));
  return examples.some(({ label, hash }) => hashOf.get(label) !== hash);
}

/** Each label's place among `classes`. */
export function indicesIn<L extends Label>(classes: readonly L[], labels: readonly L[]): Int32Array {
  const indexOf = new Map(classes.map((label, index) => [label, index]));
  return Int32Array.from(labels.map((label) => indexOf.get(label) as number));
}

/** The examples as a factor of a product, measured from `origin`. */
export function operandOf(examples: readonly Example[], origin: Float64Array): Required<Omit<Operand, "transposed">> {
  return { view: viewOf(examples.map(valuesOf)), scaling: measuredFrom(origin) };
}

/** Products of rows that are measured from among them keep the digits that a large offset would swallow. */
export function measuredFrom(centre: Float64Array): Scaling {
  return { rootFrom: null, centre, factor: new Float64Array(centre.length).fill(1) };
}

export function labelOf<L extends Label>({ label }: Example<L>): L {
  return label;
}

export function valuesOf({ values }: Example): Float64Array {
  return values;
}

export function viewOf(lines: ArrayLike<number>[]): View {
  return new View({ columns: lines[0].length, lines, rowIndex: null, columnIndex: null, complete: true });
}

function examplesOf<L extends Label>(rows: Dense, labels: readonly L[]): Example<L>[] {
  return labels.map((label, row) => {
    const values = rowOf(rows, row).slice();
    const words = new Int32Array(values.buffer);
    let hash = 0;
    for (let at = 0; at < words.length; at++) hash = Math.imul((hash ^ (hash >>> 15)) + words[at] + 1, 0x2c1b3c6d);
    return { label, values, hash };
  });
}

/** The Gram matrix of all the examples, given that of the first ones. */
function* extendProducts(known: Dense, examples: readonly Example[]): Steps<Dense> {
  const [size, origin] = [examples.length, examples[0].values];
  const all = operandOf(examples, origin);
  if (known.rows === 0) return yield* gram(all);
  const added = yield* multiply(operandOf(examples.slice(known.rows), origin), transposed(all));
  const products = zeros(size, size);
  products.values.set(added.values, known.rows * size);
  for (let row = 0; row < known.rows; row++) {
    const line = rowOf(products, row);
    line.set(rowOf(known, row));
    for (let at = 0; at < added.rows; at++) line[known.rows + at] = added.values[at * size + row];
  }
  return products;
}

export function saveMemory({ classes, counts, examples, sums }: Memory): State {
  const rows = examples.length > 0 ? viewOf(examples.map(valuesOf)).toDense() : null;
  return { classes, rows, classOf: indicesIn(classes, examples.map(labelOf)), sums: sums && { counts, ...sums } };
}

export function* loadMemory(state: Saved, columns: number): Steps<Memory> {
  const classes = state.field("classes").classes();
  const rows = state.field("rows").optional((saved) => saved.dense({ columns })) ?? zeros(0, columns);
  const labels = Array.from(state.field("classOf").indices(classes.length, rows.rows), (index) => classes[index]);
  const saved = state.field("sums");
  if (saved.value === null) {
    state.require(new Set(labels).size === classes.length && rows.rows <= columns, "the rows of every class");
    return yield* remember(emptyMemory(), View.of(rows), labels);
  }
  const counts = saved.field("counts").indices(0x7fffffff, classes.length);
  saved.field("counts").require(!counts.includes(0), "positive");
  const sums = {
    means: saved.field("means").dense({ rows: classes.length, columns }),
    scatter: saved.field("scatter").dense({ rows: columns, columns }),
    freedom: saved.field("freedom").integer(0),
  };
  return { ...emptyMemory(), classes, counts, examples: examplesOf(rows, labels), sums };
}
