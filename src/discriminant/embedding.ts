import type { Dense } from "../core/dense.js";
import { sum } from "../core/dense.js";
import { EvofeatError } from "../core/errors.js";
import type { Training } from "../core/fit.js";
import { pick } from "../core/labels.js";
import type { Steps } from "../core/steps.js";
import { evenSample } from "../linalg/calibrate.js";
import type { PrincipalAxes } from "../linalg/principal-axes.js";
import { principalAxes, RANK_TOLERANCE, requireSide } from "../linalg/principal-axes.js";
import type { ColumnMap } from "../models/column-map.js";
import { keptColumns } from "../models/column-map.js";
import type { Scatter } from "./whitening.js";
import { withinSquares } from "./whitening.js";

/** Of a tall table, choices and searches see about this many rows. Whitening and prototypes use all. */
const SAMPLE_ROWS = 4000;
const MOST_CLASSES = 2000;

/** The weighted training rows in their principal axes. */
export interface Embedding {
  readonly columns: ColumnMap;
  readonly axes: PrincipalAxes;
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

export function* embedLinear({ view, classOf, counts }: Training, columns: ColumnMap): Steps<Embedding> {
  const axes = yield* principalAxes(keptColumns(view, columns.kept), columns.scaling);
  const scatter = { eigenvalues: axes.eigenvalues, means: yield* axes.means(classOf, counts), counts };
  if (withinSquares(scatter) >= (1 - RANK_TOLERANCE) * sum(scatter.eigenvalues)) throw sameMeans();
  return { columns, axes, scatter };
}

export function* sampleRows({ classOf, groupOf, counts }: Training, { axes, scatter }: Embedding): Steps<Sample> {
  const rows = evenSample(classOf, counts.length, Math.max(SAMPLE_ROWS, 2 * scatter.eigenvalues.length));
  const scores = yield* axes.scores(rows);
  return { rows, scores, classOf: pick(classOf, rows), groupOf: groupOf && pick(groupOf, rows), scatter };
}

/** Refuses a table that is too large to embed, before any work starts. */
export function requireEmbeddable({ view, counts }: Training): void {
  requireSide(view);
  requireClassCount(counts.length);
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
