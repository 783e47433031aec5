import { type ColumnMap, keptColumns } from "../columns/column-map.js";
import type { RadialFeatures } from "../columns/radial-features.js";
import { type Dense, sum } from "../data/dense.js";
import { EvofeatError } from "../data/errors.js";
import { evenSample, pick } from "../data/labels.js";
import type { Steps } from "../data/steps.js";
import type { Table } from "../data/table.js";
import { type PrincipalAxes, principalAxes, RANK_TOLERANCE, requireSide } from "../linalg/principal-axes.js";
import { radialAxes } from "./radial-axes.js";
import { type Scatter, withinSquares } from "./whitening.js";

/** Of a tall table, choices and searches see about this many rows. Whitening and prototypes use all. */
const SAMPLE_ROWS = 4000;
const MOST_CLASSES = 2000;

export const KERNELS = ["linear", "rbf"] as const;
export type KernelName = (typeof KERNELS)[number];

/** The weighted training rows in their principal axes. */
export interface Embedding {
  readonly columns: ColumnMap;
  /** Under the RBF kernel, the features whose axes these are. */
  readonly radial?: RadialFeatures;
  readonly axes: Omit<PrincipalAxes, "means">;
  readonly scatter: Scatter;
}

/** The rows on which choices are made, as plain data. */
export interface Sample {
  /** The training row that each row of `scores` is. */
  readonly rows: Int32Array;
  /** Sample rows × principal axes. */
  readonly scores: Dense;
  readonly classOf: Int32Array;
  readonly groupOf: Int32Array | null;
  /** Of all training rows. */
  readonly scatter: Scatter;
}

/** The rows in their principal axes, which may be none. */
export function* principalEmbedding(table: Table, columns: ColumnMap, kernel: KernelName): Steps<Embedding> {
  const { classOf, counts } = table.target;
  const view = keptColumns(table.view, columns.kept);
  if (kernel === "rbf") {
    const { radial, axes, means } = yield* radialAxes(view, columns.scaling, table.target);
    return { columns, radial, axes, scatter: { eigenvalues: axes.eigenvalues, means, counts } };
  }
  const axes = yield* principalAxes(view, columns.scaling);
  return {
    columns,
    axes,
    scatter: { eigenvalues: axes.eigenvalues, means: yield* axes.means(classOf, counts), counts },
  };
}

/** The same, for a whole table: it is refused if no direction tells the classes apart. */
export function* embed(table: Table, columns: ColumnMap, kernel: KernelName): Steps<Embedding> {
  const embedding = yield* principalEmbedding(table, columns, kernel);
  if (!tellsApart(embedding.scatter)) throw sameMeans();
  return embedding;
}

/** Whether the class means differ by more than rounding. */
function tellsApart(scatter: Scatter): boolean {
  return withinSquares(scatter) < (1 - RANK_TOLERANCE) * sum(scatter.eigenvalues);
}

export function* sampleRows(
  { target: { classOf, counts }, groupOf }: Table,
  { columns, radial, axes, scatter }: Embedding,
): Steps<Sample> {
  // The size does not depend on the weights, so that every weighting of a table gets the same sample.
  const side = radial?.landmarks.columns ?? Math.min(classOf.length, columns.kept.length);
  const rows = evenSample(classOf, counts.length, Math.max(SAMPLE_ROWS, 2 * side));
  const scores = yield* axes.scores(rows);
  return { rows, scores, classOf: pick(classOf, rows), groupOf: groupOf && pick(groupOf, rows), scatter };
}

/** Refuses a table that is too large to embed, before any work starts. */
export function requireEmbeddable({ view, target }: Table, kernel: KernelName): void {
  if (kernel === "linear") requireSide(view);
  requireClassCount(target.counts.length);
}

export function sameMeans(): EvofeatError {
  const message =
    'Every class has the same mean, so no linear feature tells them apart. Try new SVM({ kernel: "rbf" }).';
  return new EvofeatError("INVALID_DATA", message);
}

export function requireClassCount(classCount: number): void {
  if (classCount <= MOST_CLASSES) return;
  throw new EvofeatError(
    "LIMIT_EXCEEDED",
    `y has ${classCount} classes, and the limit is ${MOST_CLASSES}. If the labels are not ids, fit on fewer classes and add the rest with withClasses.`,
  );
}
