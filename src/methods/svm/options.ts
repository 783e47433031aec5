import { autoOr, between, checkOptions, either, flag, integer, oneOf, type Rules, seed } from "../../data/options.js";
import { DEFAULT_SEED } from "../../data/random.js";
import { type ClassWeight, classWeightRule } from "../class-weight.js";

/** The options of `SVM`. */
export interface SVMOptions {
  /** Default "linear". */
  kernel?: "linear" | "rbf";
  /** The cost of a margin error. Default 1. */
  C?: number;
  /**
   * For "rbf", exp(−gamma·‖a − b‖²). "auto", the default, is 1 over the sum of the columns' variances. Null, which a
   * linear model's options hold, means the same.
   */
  gamma?: "auto" | number | null;
  /** Divides each column by its deviation. Default true. */
  standardize?: boolean;
  /** "balanced" gives each class the same total cost, and the same prior. Default "none". */
  classWeight?: ClassWeight;
  /** How far a row's margin may be from optimal. "auto", the default, is 0.001, or 0.01 for a tall linear fit. */
  tolerance?: "auto" | number;
  /** The solver gives up after this many steps for each row. Default 2000. */
  maxPasses?: number;
  /** Draws the folds for the probabilities, and orders the row solver's visits. Default 0. */
  seed?: number;
}

export type SVMSettings = Required<Omit<SVMOptions, "gamma">> & { gamma: "auto" | number };

/** The settings of one fit. */
export type SolverSettings = SVMSettings & { readonly tolerance: number };

export const svmRules: Rules<SVMOptions> = {
  kernel: oneOf("linear", "rbf"),
  C: between(1e-12, 1e12),
  gamma: either(oneOf("auto", null), between(1e-300, 1e300)),
  standardize: flag,
  classWeight: classWeightRule,
  tolerance: autoOr(between(1e-12, 1)),
  maxPasses: integer(1, 1e9),
  seed,
};

export function svmSettings(options: SVMOptions | undefined): SVMSettings {
  const { gamma, ...named } = checkOptions("SVM", options, svmRules);
  return {
    kernel: "linear",
    C: 1,
    gamma: gamma ?? "auto",
    standardize: true,
    classWeight: "none",
    tolerance: "auto",
    maxPasses: 2000,
    seed: DEFAULT_SEED,
    ...named,
  };
}
