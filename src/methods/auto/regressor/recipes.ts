// The ways in which AutoRegressor can see a table. Each ends in ridge regression.
import { USUAL_WIDTH } from "../../regression/ridge.js";
import { ANY_TABLE, DENSE_TABLES, ORDERED_TABLES, type Recipe } from "../recipe.js";
import type { StepName } from "../steps.js";

/** The kernel functions that a recipe can try, by their widths in median squared distances. */
export const WIDTHS = {
  linear: null,
  rbf: USUAL_WIDTH,
  // So wide a kernel function is a linear fit with a slight bend, such as scattered light gives a spectrum.
  "wide rbf": 30,
} as const;

export type WidthName = keyof typeof WIDTHS;

export interface NumberRecipe extends Recipe {
  readonly kernels: readonly WidthName[];
  /**
   * "correlations" and "runs" weight the columns by the targets, and so are learned again in each fold. "slices" makes a
   * candidate of each of some overlapping runs of the columns.
   */
  readonly columns?: "correlations" | "runs" | "slices";
}

const EVERY: readonly WidthName[] = ["linear", "rbf", "wide rbf"];
const LINEAR: readonly WidthName[] = ["linear"];
const SLOPE: readonly StepName[] = ["varying", "derivative"];
const SNV_SLOPE: readonly StepName[] = ["varying", "snv", "derivative"];

const TABLE = {
  raw: { steps: [], scaling: "none", suits: ANY_TABLE, kernels: EVERY },
  roots: { steps: [], scaling: "root-standard", suits: ANY_TABLE, kernels: EVERY },
  squashed: { steps: ["squash"], scaling: "standard", suits: DENSE_TABLES, kernels: EVERY },
  correlated: { steps: [], scaling: "standard", suits: ANY_TABLE, kernels: ["linear", "rbf"], columns: "correlations" },
  gradients: { steps: ["gradients"], scaling: "none", suits: ["pictures"], kernels: EVERY },
  series: { steps: ["varying", "series"], scaling: "none", suits: ["series"], kernels: ["linear", "rbf"] },
  picture: { steps: ["picture"], scaling: "none", suits: ["pictures"], kernels: ["linear", "rbf"] },
  derivative: { steps: SLOPE, scaling: "none", suits: ORDERED_TABLES, kernels: EVERY },
  "snv-derivative": { steps: SNV_SLOPE, scaling: "none", suits: ORDERED_TABLES, kernels: EVERY },
  "second-derivative": {
    steps: ["varying", "second-derivative"],
    scaling: "none",
    suits: ORDERED_TABLES,
    kernels: EVERY,
  },
  "snv-second-derivative": {
    steps: ["varying", "snv", "second-derivative"],
    scaling: "standard",
    suits: ORDERED_TABLES,
    kernels: EVERY,
  },
  "weighted-raw": { steps: [], scaling: "none", suits: ORDERED_TABLES, kernels: LINEAR, columns: "runs" },
  "weighted-derivative": {
    steps: SLOPE,
    scaling: "none",
    suits: ORDERED_TABLES,
    kernels: LINEAR,
    columns: "runs",
  },
  "weighted-snv-derivative": {
    steps: SNV_SLOPE,
    scaling: "none",
    suits: ORDERED_TABLES,
    kernels: LINEAR,
    columns: "runs",
  },
  "raw-slices": { steps: [], scaling: "none", suits: ORDERED_TABLES, kernels: LINEAR, columns: "slices" },
  "derivative-slices": { steps: SLOPE, scaling: "none", suits: ORDERED_TABLES, kernels: LINEAR, columns: "slices" },
} satisfies Record<string, NumberRecipe>;

export type RegressionRecipeName = keyof typeof TABLE;

export const NUMBER_RECIPES: Readonly<Record<RegressionRecipeName, NumberRecipe>> = TABLE;
