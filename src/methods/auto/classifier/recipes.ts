// The ways in which AutoClassifier can see a table. Each ends in shrinkage LDA.

import { ORDERED_TABLES, PLAIN_TABLES, type Recipe } from "../recipe.js";

interface ClassRecipe extends Recipe {
  /** Whether an RBF member is tried beside the linear one. */
  readonly radial: boolean;
}

const ANY_CURVES = ["curves", "spectra"] as const;
const SLOPE = ["varying", "snv", "derivative"] as const;

/** The costliest come first, so that no worker is left with one at the end. Those with no RBF member are non-linear already. */
export const RECIPES = {
  series: { steps: ["varying", "series"], scaling: "none", suits: ["series"], radial: false, favoured: true },
  picture: { steps: ["picture"], scaling: "none", suits: ["pictures"], radial: false, favoured: true },
  // These find a shape wherever it lies. In spectra, the same of the derivative does as well.
  convolutions: { steps: ["varying", "convolutions"], scaling: "standard", suits: ["curves"], radial: false },
  "derivative-convolutions": {
    steps: [...SLOPE, "convolutions"],
    scaling: "standard",
    suits: ANY_CURVES,
    radial: false,
  },
  gradients: { steps: ["gradients"], scaling: "none", suits: ["pictures"], radial: true },
  raw: { steps: [], scaling: "none", suits: ["series", "sparse", ...PLAIN_TABLES], radial: true },
  roots: { steps: [], scaling: "root-fisher", suits: ["pictures", "sparse", ...PLAIN_TABLES], radial: true },
  "sharp-roots": { steps: [], scaling: "root-sharp", suits: ["narrow", "unordered", "sparse"], radial: true },
  // In the place of ranks, which would fill the zeros, it takes away a text's length or a cell's depth.
  "unit-roots": { steps: ["length"], scaling: "root-fisher", suits: ["sparse"], radial: true },
  // A curved boundary needs every column in like units, and no weights, which mute a column whose class means agree.
  standardized: { steps: ["standardize"], scaling: "none", suits: ["narrow"], radial: true },
  squashed: { steps: ["squash"], scaling: "sharp", suits: PLAIN_TABLES, radial: true },
  ranks: { steps: ["varying", "rank"], scaling: "fisher", suits: PLAIN_TABLES, radial: true },
  derivative: { steps: SLOPE, scaling: "standard", suits: ORDERED_TABLES, radial: true },
  "sharp-derivative": { steps: SLOPE, scaling: "sharp", suits: ANY_CURVES, radial: true },
} as const satisfies Record<string, ClassRecipe>;

export type RepresentationName = keyof typeof RECIPES;
