import { alignedShare, hasOrderedColumns, LEAST_CURVE_COLUMNS } from "../../columns/order.js";
import type { ScalingName } from "../../columns/weighting.js";
import type { Steps } from "../../data/steps.js";
import type { Table } from "../../data/table.js";
import { MOST_LANDMARK_ROWS } from "../../ridge/radial-axes.js";
import { LEAST_LENGTH } from "../../steps/series/model.js";
import type { StepName } from "./steps.js";

/**
 * Pictures and series are known by their shape, and curves by neighbouring columns that are alike. "Spectra" are curves whose peaks
 * lie in the same columns in every row. A "sparse" one is too large for steps that would fill its zeros. Any other is "narrow"
 * if it has more rows than columns, and else "unordered".
 */
export type TableKind = "pictures" | "series" | "curves" | "spectra" | "sparse" | "narrow" | "unordered";

/** Smaller pictures have no gradients to speak of. */
const LEAST_PICTURE_SIDE = 4;
/** The mean row of spectra holds at least this share of their steps from column to column. */
const LEAST_ALIGNED = 0.5;
const MOST_FILLED_CELLS = 1 << 22;

export function* kindOf({ view, shape }: Table<unknown>): Steps<TableKind> {
  if (shape.kind === "picture" && Math.min(shape.width, shape.height) >= LEAST_PICTURE_SIDE) return "pictures";
  if (shape.kind === "series" && shape.length >= LEAST_LENGTH && view.columns >= LEAST_CURVE_COLUMNS) return "series";
  if (view.isSparse && view.rows * view.columns > MOST_FILLED_CELLS) return "sparse";
  if (yield* hasOrderedColumns(view)) return (yield* alignedShare(view)) > LEAST_ALIGNED ? "spectra" : "curves";
  return view.rows > view.columns ? "narrow" : "unordered";
}

export const DENSE_TABLES: readonly TableKind[] = ["pictures", "series", "curves", "spectra", "narrow", "unordered"];
export const ANY_TABLE: readonly TableKind[] = [...DENSE_TABLES, "sparse"];
export const ORDERED_TABLES: readonly TableKind[] = ["series", "curves", "spectra"];
export const PLAIN_TABLES: readonly TableKind[] = ["curves", "spectra", "narrow", "unordered"];

/** One way to see a table: steps that need no targets, and then a scaling of the columns. */
export interface Recipe {
  readonly steps: readonly StepName[];
  readonly scaling: ScalingName;
  readonly suits: readonly TableKind[];
  /** Whether it is offered in every bag, since it is the best on most tables of its kind, and a few rows could not show that. */
  readonly favoured?: boolean;
}

/** The names of the recipes that suit a kind of table. */
export function recipesFor<Name extends string>(recipes: Readonly<Record<Name, Recipe>>, kind: TableKind): Name[] {
  return (Object.keys(recipes) as Name[]).filter((name) => recipes[name].suits.includes(kind));
}

/** An RBF model holds a third as many landmarks as rows. It is tried only if those rows come to at most so many values. */
const MOST_RADIAL_CELLS = 2_000_000;

/** Whether a table of this shape may have RBF members. */
export function affordsRadial(rows: number, columns: number): boolean {
  return Math.min(rows, MOST_LANDMARK_ROWS) * columns <= MOST_RADIAL_CELLS;
}
