// The ways in which AutoClassifier can see a table, and which of them suit it.

import { hasOrderedColumns } from "../../columns/order.js";
import type { ScalingName } from "../../columns/weighting.js";
import type { BaseEstimator } from "../../data/estimator.js";
import type { Estimator, Transformer } from "../../data/interfaces.js";
import type { Steps } from "../../data/steps.js";
import type { Table } from "../../data/table.js";
import type { BaseModel } from "../../models/base-model.js";
import { Convolutions } from "../../steps/convolutions/fit.js";
import { DropConstant } from "../../steps/drop-constant/fit.js";
import { Gradients } from "../../steps/gradients/fit.js";
import { Normalize } from "../../steps/normalize/fit.js";
import { SavitzkyGolay } from "../../steps/savitzky-golay/fit.js";
import { Squash } from "../../steps/squash/fit.js";
import { Standardize } from "../../steps/standardize/fit.js";

/**
 * Pictures are known by `run.imageSize`, and curves by neighbouring columns that are alike. Any other table is "narrow"
 * if it has more rows than columns, and else "unordered".
 */
export type TableKind = "pictures" | "curves" | "narrow" | "unordered";

/** Steps that need no labels, then shrinkage LDA under this scaling. */
export interface Recipe {
  readonly steps: readonly StepName[];
  readonly scaling: ScalingName;
  readonly suits: readonly TableKind[];
  /** Whether an RBF member is tried beside the linear one. */
  readonly radial: boolean;
}

const ANY: readonly TableKind[] = ["pictures", "curves", "narrow", "unordered"];
const NOT_PICTURES: readonly TableKind[] = ["curves", "narrow", "unordered"];

export const RECIPES = {
  raw: { steps: [], scaling: "none", suits: ANY, radial: true },
  roots: { steps: [], scaling: "root-fisher", suits: ANY, radial: true },
  "sharp-roots": { steps: [], scaling: "root-sharp", suits: ["narrow", "unordered"], radial: true },
  // A curved boundary needs every column in like units, and no weights, which mute a column whose class means agree.
  standardized: { steps: ["standardize"], scaling: "none", suits: ["narrow"], radial: true },
  squashed: { steps: ["squash"], scaling: "sharp", suits: NOT_PICTURES, radial: true },
  ranks: { steps: ["varying", "rank"], scaling: "fisher", suits: NOT_PICTURES, radial: true },
  gradients: { steps: ["gradients"], scaling: "none", suits: ["pictures"], radial: true },
  derivative: { steps: ["varying", "snv", "derivative"], scaling: "standard", suits: ["curves"], radial: true },
  "sharp-derivative": { steps: ["varying", "snv", "derivative"], scaling: "sharp", suits: ["curves"], radial: true },
  // Convolutions are non-linear already.
  convolutions: { steps: ["varying", "convolutions"], scaling: "standard", suits: ["curves"], radial: false },
  "derivative-convolutions": {
    steps: ["varying", "snv", "derivative", "convolutions"],
    scaling: "standard",
    suits: ["curves"],
    radial: false,
  },
} as const satisfies Record<string, Recipe>;

export type RepresentationName = keyof typeof RECIPES;
export const REPRESENTATIONS = Object.keys(RECIPES) as RepresentationName[];

/** "varying" drops the constant columns, where there are any. */
export type StepName =
  "varying" | "standardize" | "squash" | "rank" | "gradients" | "snv" | "derivative" | "convolutions";

/** The derivative is smoothed over this part of a curve. */
const WINDOW_FRACTION = 1 / 50;
const LEAST_WINDOW = 5;
const MOST_WINDOW = 101;

export function makeStep(
  name: StepName,
  columns: number,
  seed: number,
): BaseEstimator<object> & Estimator<BaseModel & Transformer> {
  switch (name) {
    case "varying":
      return new DropConstant();
    case "standardize":
      return new Standardize();
    case "squash":
      return new Squash();
    case "rank":
    case "snv":
      return new Normalize({ by: name });
    case "gradients":
      return new Gradients();
    case "derivative": {
      const window = Math.min(MOST_WINDOW, Math.max(LEAST_WINDOW, Math.floor(columns * WINDOW_FRACTION) | 1));
      return new SavitzkyGolay({ window, derivative: 1 });
    }
    case "convolutions":
      return new Convolutions({ seed });
  }
}

/** Smaller pictures have no gradients to speak of. */
const LEAST_PICTURE_SIDE = 4;

export function* recipesFor(table: Table<unknown>): Steps<RepresentationName[]> {
  const kind = yield* kindOf(table);
  return REPRESENTATIONS.filter((name) => (RECIPES[name] as Recipe).suits.includes(kind));
}

function* kindOf({ view, shape }: Table<unknown>): Steps<TableKind> {
  if (shape.kind === "picture" && Math.min(shape.width, shape.height) >= LEAST_PICTURE_SIDE) return "pictures";
  if (yield* hasOrderedColumns(view)) return "curves";
  return view.rows > view.columns ? "narrow" : "unordered";
}
