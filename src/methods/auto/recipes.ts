// The ways in which AutoClassifier can see a table, and which of them suit it.

import type { ScalingName } from "../../columns/weighting.js";
import type { BaseEstimator } from "../../data/estimator.js";
import type { Estimator } from "../../data/interfaces.js";
import type { RepresentationModel } from "../../models/representation-model.js";
import { Convolutions } from "../../steps/convolutions/fit.js";
import { DropConstant, type DropConstantModel } from "../../steps/drop-constant/fit.js";
import { Gradients } from "../../steps/gradients/fit.js";
import { Normalize } from "../../steps/normalize/fit.js";
import { SavitzkyGolay } from "../../steps/savitzky-golay/fit.js";
import { Squash } from "../../steps/squash/fit.js";

/** Pictures are known by `run.imageSize`, and curves by neighbouring columns that are alike. */
export type TableKind = "pictures" | "curves" | "unordered";

/** Steps that need no labels, then shrinkage LDA under this scaling. */
export interface Recipe {
  readonly steps: readonly StepName[];
  readonly scaling: ScalingName;
  readonly suits: readonly TableKind[];
  /** Whether an RBF member is tried beside the linear one. */
  readonly radial: boolean;
}

const ANY: readonly TableKind[] = ["pictures", "curves", "unordered"];
const NOT_PICTURES: readonly TableKind[] = ["curves", "unordered"];

export const RECIPES = {
  raw: { steps: [], scaling: "none", suits: ANY, radial: true },
  roots: { steps: [], scaling: "root-fisher", suits: ANY, radial: true },
  "sharp-roots": { steps: [], scaling: "root-sharp", suits: ["unordered"], radial: true },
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
export type StepName = "varying" | "squash" | "rank" | "gradients" | "snv" | "derivative" | "convolutions";

/** The derivative is smoothed over this part of a curve. */
const WINDOW_FRACTION = 1 / 50;
const LEAST_WINDOW = 5;
const MOST_WINDOW = 101;

export function makeStep(
  name: StepName,
  columns: number,
  seed: number,
): BaseEstimator<object> & Estimator<RepresentationModel | DropConstantModel> {
  switch (name) {
    case "varying":
      return new DropConstant();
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

export function recipesFor(kind: TableKind): RepresentationName[] {
  return REPRESENTATIONS.filter((name) => (RECIPES[name] as Recipe).suits.includes(kind));
}
