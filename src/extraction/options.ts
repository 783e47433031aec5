import { EvofeatError } from "../core/errors.js";
import { autoOr, between, callable, either, flag, integer, oneOf, type Rules } from "../core/options.js";
import { type EvolutionOptions, evolutionDefaults, evolutionRules } from "../evolution/evolve.js";
import type { Distance } from "../kernels/prototypes.js";
import type { Measures } from "../kernels/trial.js";

export const SPACES = ["null-within", "range-within", "range-between", "full"] as const;
export const SCALINGS = ["none", "standard", "fisher", "root-standard", "root-fisher"] as const;
export type Space = (typeof SPACES)[number];
export type ScalingName = (typeof SCALINGS)[number];
export type WhiteningName = "total" | "within" | "none";

/** docs/extraction.md describes each option. */
export interface DEFEOptions extends EvolutionOptions {
  preset?: "tuned" | "paper";
  space?: "auto" | Space;
  scaling?: "auto" | ScalingName;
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
  /** Replaces eq. 15. Higher wins. */
  fitness?: ((measures: Measures) => number) | null;
}

export type DEFESettings = Required<DEFEOptions>;

/** Options as a model records them. */
export type Resolved<Settings> = {
  [Name in keyof Settings]: Name extends "fitness" ? "custom" | null : Exclude<Settings[Name], "auto">;
};

export const defeRules: Rules<DEFEOptions> = {
  preset: oneOf("tuned", "paper"),
  space: oneOf("auto", ...SPACES),
  scaling: oneOf("auto", ...SCALINGS),
  whitening: oneOf("auto", "total", "within", "none"),
  shrinkage: autoOr(between(0, 1)),
  distance: oneOf("auto", "euclidean", "cosine"),
  accuracyWeight: autoOr(between(0, 1)),
  validationRows: either(oneOf("auto", "leave-one-out"), integer(1)),
  evolve: flag,
  components: autoOr(integer(1)),
  fitness: either(callable, oneOf(null)),
  ...evolutionRules,
};

/** The tuned search for fewer features stops after this many generations without gain. */
const TUNED_PATIENCE = 10;

/** Fills in what the caller did not name from the preset. `byClasses` says that BEFE is to resample classes. */
export function withPreset(named: DEFEOptions, byClasses: boolean = false): DEFESettings {
  const paper = named.preset === "paper";
  const settings: DEFESettings = {
    preset: "tuned",
    space: "auto",
    scaling: paper ? "none" : "auto",
    whitening: paper ? "total" : "auto",
    shrinkage: "auto",
    distance: paper ? "euclidean" : "auto",
    accuracyWeight: paper ? 0.5 : "auto",
    validationRows: paper ? 1 : "auto",
    evolve: true,
    components: "auto",
    fitness: null,
    ...evolutionDefaults,
    patience: paper || typeof named.components === "number" ? null : TUNED_PATIENCE,
    ...named,
  };
  const obstacle = leaveOneOutObstacle(settings, byClasses);
  if (settings.validationRows === "leave-one-out" && obstacle !== undefined) {
    throw new EvofeatError(
      "INVALID_OPTION",
      `validationRows "leave-one-out" does not go with this ${obstacle}. Set validationRows to a number of rows.`,
    );
  }
  if (settings.validationRows === "auto") settings.validationRows = obstacle === undefined ? "leave-one-out" : 1;
  if (settings.accuracyWeight === "auto")
    settings.accuracyWeight = settings.validationRows === "leave-one-out" ? 1 : 0.5;
  return settings;
}

/** The closed form gives left-out rows in the discriminant axes alone, and eq. 12 and 13 need the rows themselves. */
function leaveOneOutObstacle(settings: DEFESettings, byClasses: boolean): string | undefined {
  const { space, whitening, accuracyWeight, fitness } = settings;
  if (space !== "auto" && space !== "range-between") return "space";
  if (whitening === "total") return "whitening";
  if (accuracyWeight !== "auto" && accuracyWeight !== 1) return "accuracyWeight";
  if (fitness !== null) return "fitness";
  return byClasses ? "resample" : undefined;
}
