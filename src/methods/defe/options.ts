import { SCALINGS, type ScalingName } from "../../columns/weighting.js";
import { autoOr, between, callable, either, flag, integer, oneOf, type Rules } from "../../data/options.js";
import { type EvolutionOptions, evolutionRules } from "../../evolution/evolve.js";
import type { Distance } from "../../kernels/prototypes/distances.js";
import type { Measures } from "../../kernels/search/trial.js";
import { KERNELS, type KernelName } from "../../ridge/embedding.js";
import type { WhiteningName } from "../../ridge/whitening.js";
import { SPACES, type Space } from "../discriminant/provenance.js";

/** docs/extraction.md describes each option. */
export interface DEFEOptions extends EvolutionOptions {
  preset?: "tuned" | "paper";
  space?: "auto" | Space;
  scaling?: "auto" | ScalingName;
  /** Under "rbf" the features are linear in an RBF kernel function of the row and some landmarks: means of training rows. */
  kernel?: KernelName;
  whitening?: "auto" | WhiteningName;
  /** From 0, none, to 1, where whitening does nothing. */
  shrinkage?: "auto" | number;
  distance?: "auto" | Distance;
  /** π_a of eq. 15. */
  accuracyWeight?: "auto" | number;
  /** The rows of each class that are held out to judge individuals. */
  validationRows?: "auto" | "leave-one-out" | number;
  /** With false, the search space is kept whole, or its first `components` axes. */
  evolve?: boolean;
  components?: "auto" | number;
  /** Replaces eq. 15. Higher wins. "custom", which is how a model records a function, falls back on eq. 15 with a warning. */
  fitness?: ((measures: Measures) => number) | "custom" | null;
}

export type DEFESettings = Required<DEFEOptions>;

export const defeRules: Rules<DEFEOptions> = {
  preset: oneOf("tuned", "paper"),
  space: oneOf("auto", ...SPACES),
  scaling: oneOf("auto", ...SCALINGS),
  kernel: oneOf(...KERNELS),
  whitening: oneOf("auto", "total", "within", "none"),
  shrinkage: autoOr(between(0, 1)),
  distance: oneOf("auto", "euclidean", "cosine"),
  accuracyWeight: autoOr(between(0, 1)),
  validationRows: either(oneOf("auto", "leave-one-out"), integer(1)),
  evolve: flag,
  components: autoOr(integer(1)),
  fitness: either(callable, oneOf(null, "custom")),
  ...evolutionRules,
};
