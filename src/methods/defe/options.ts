import { SCALINGS, type ScalingName } from "../../columns/weighting.js";
import { autoOr, between, callable, either, flag, integer, oneOf, type Rules } from "../../data/options.js";
import { type EvolutionOptions, evolutionRules } from "../../evolution/evolve.js";
import type { Distance } from "../../kernels/prototypes/distances.js";
import type { Measures } from "../../kernels/search/trial.js";
import { KERNELS, type KernelName } from "../../ridge/embedding.js";
import type { WhiteningName } from "../../ridge/whitening.js";
import { SPACES, type Space } from "../discriminant/provenance.js";

/** The options of DEFE. An option that has no effect draws a warning. */
export interface DEFEOptions extends EvolutionOptions {
  /**
   * Supplies the defaults; an option that you name wins. "tuned" is the default. "paper" runs the method as published,
   * with equal priors and no guard against wild cells.
   */
  preset?: "tuned" | "paper";
  /**
   * Where to search. The default, "auto", is the null space of the within-class scatter after total whitening, if that
   * has room for the class means, and otherwise the span of those means.
   */
  space?: "auto" | Space;
  /**
   * "none" only centres, and "standard" divides by the deviation. "fisher" also weights a column by η, and "sharp" by
   * η⁴, where η² is the part of its variance between the classes. Those with "root" first take square roots. Default
   * "auto", or "none" under the paper preset.
   */
  scaling?: "auto" | ScalingName;
  /**
   * Under "rbf" the features are linear in an RBF kernel function of the row and some landmarks: means of training
   * rows. Default "linear".
   */
  kernel?: KernelName;
  /**
   * By "total" scatter, as the paper preset does, by "within"-class scatter, or "none". The default, "auto", is
   * "within" unless no class has any spread.
   */
  whitening?: "auto" | WhiteningName;
  /**
   * From 0, none, to 1, where whitening does nothing. The default, "auto", is chosen on held-out rows, or 0 under total
   * whitening.
   */
  shrinkage?: "auto" | number;
  /**
   * "euclidean", as under the paper preset, or "cosine". The default, "auto", chooses, and from ten classes on leans to
   * the cosine, which tells strangers apart better.
   */
  distance?: "auto" | Distance;
  /** π_a of eq. 15. Default 0.5 under the paper's search, and 1 under the tuned one. */
  accuracyWeight?: "auto" | number;
  /**
   * The rows of each class that are held out to judge individuals. A number runs the paper's search, and 1 is that
   * preset's. "leave-one-out" runs the tuned search. The default, "auto", is that unless you name what only the paper's
   * has: `fitness`, an `accuracyWeight` below 1, total whitening, another `space`, or class replicates.
   */
  validationRows?: "auto" | "leave-one-out" | number;
  /** With false, the search space is kept whole, or its first `components` axes. Default true. */
  evolve?: boolean;
  /** How many features. With the default, "auto", the search decides. */
  components?: "auto" | number;
  /**
   * Replaces eq. 15. Higher wins. "custom", which is how a model records a function, falls back on eq. 15 with a
   * warning. Default null.
   */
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
