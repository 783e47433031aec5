// The ways in which AutoClassifier can see a table. Each ends in shrinkage LDA.

import { ANY_TABLE, ORDERED_TABLES, PLAIN_TABLES, type Recipe } from "../recipe.js";

interface ClassRecipe extends Recipe {
  /** Whether an RBF member is tried beside the linear one. */
  readonly radial: boolean;
}

export const RECIPES = {
  raw: { steps: [], scaling: "none", suits: ANY_TABLE, radial: true },
  roots: { steps: [], scaling: "root-fisher", suits: ["pictures", "sparse", ...PLAIN_TABLES], radial: true },
  "sharp-roots": { steps: [], scaling: "root-sharp", suits: ["narrow", "unordered", "sparse"], radial: true },
  // In the place of ranks, which would fill the zeros, it takes away a text's length or a cell's depth.
  "unit-roots": { steps: ["length"], scaling: "root-fisher", suits: ["sparse"], radial: true },
  // A curved boundary needs every column in like units, and no weights, which mute a column whose class means agree.
  standardized: { steps: ["standardize"], scaling: "none", suits: ["narrow"], radial: true },
  squashed: { steps: ["squash"], scaling: "sharp", suits: PLAIN_TABLES, radial: true },
  ranks: { steps: ["varying", "rank"], scaling: "fisher", suits: PLAIN_TABLES, radial: true },
  gradients: { steps: ["gradients"], scaling: "none", suits: ["pictures"], radial: true },
  derivative: { steps: ["varying", "snv", "derivative"], scaling: "standard", suits: ORDERED_TABLES, radial: true },
  "sharp-derivative": {
    steps: ["varying", "snv", "derivative"],
    scaling: "sharp",
    suits: ["curves"],
    radial: true,
  },
  // These and the convolutions are non-linear already.
  series: { steps: ["varying", "series"], scaling: "none", suits: ["series"], radial: false, favoured: true },
  picture: { steps: ["picture"], scaling: "none", suits: ["pictures"], radial: false, favoured: true },
  convolutions: { steps: ["varying", "convolutions"], scaling: "standard", suits: ["curves"], radial: false },
  "derivative-convolutions": {
    steps: ["varying", "snv", "derivative", "convolutions"],
    scaling: "standard",
    suits: ["curves"],
    radial: false,
  },
} as const satisfies Record<string, ClassRecipe>;

export type RepresentationName = keyof typeof RECIPES;
