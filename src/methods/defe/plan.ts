// Turns options into what a fit does. Nothing else reads `preset`, `validationRows` or an "auto".

import { WEIGHTINGS, type Weighting, type WeightingKind } from "../../columns/weighting.js";
import { EvofeatError } from "../../data/errors.js";
import { isAsPublished, namedNumber } from "../../data/options.js";
import type { Table } from "../../data/table.js";
import { type EvolutionOptions, evolutionDefaults } from "../../evolution/evolve.js";
import type { Distance } from "../../kernels/prototypes/distances.js";
import { requireRoom } from "../../models/limits.js";
import { SHRINKAGES, shrinkageOf } from "../../ridge/penalty.js";
import type { Space } from "../discriminant/provenance.js";
import type { Staging } from "../discriminant/stages.js";
import { gridOf } from "../discriminant/whitenings.js";
import type { Bagging } from "./befe-model.js";
import type { DEFEOptions, DEFESettings } from "./options.js";
import type { FirstAxes } from "./search/first-axes.js";
import type { OverlapSearch } from "./search/overlap.js";
import type { PaperSearch } from "./search/paper.js";
import type { Resampling } from "./search/partition.js";
import type { PruneSearch } from "./search/prune.js";

/** With few features, the least shrinkage lets too much noise through. */
const FEW_FEATURE_SHRINKAGES = [0.03, 0.1, 0.3, 1, 3].map(shrinkageOf);
/** Class replicates need two classes on each side. */
export const LEAST_REPLICATE_CLASSES = 4;
/** The tuned search for fewer features stops after this many generations without gain. */
const TUNED_PATIENCE = 10;

export type SearchPlan = PaperSearch | PruneSearch | OverlapSearch | FirstAxes;

/** A fit of DEFE or BEFE, with nothing left to look up. Where a list is given, held-out rows choose from it. */
export interface Plan extends Staging {
  readonly weighting: Weighting;
  /** Further kinds of weighting, with the same roots, that BEFE's replicates may choose instead. */
  readonly rivals: readonly WeightingKind[];
  readonly search: SearchPlan;
}

/** Fills in what the caller did not name from the preset. `byClasses` says that BEFE is to resample classes. */
export function withPreset(named: DEFEOptions, byClasses: boolean = false): DEFESettings {
  const paper = named.preset === "paper";
  const settings: DEFESettings = {
    preset: "tuned",
    space: "auto",
    scaling: paper ? "none" : "auto",
    kernel: "linear",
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
      { option: "validationRows" },
    );
  }
  // Otherwise it stays "auto", by which the fit knows that the caller did not ask for the paper's search.
  if (settings.validationRows === "auto" && obstacle === undefined) settings.validationRows = "leave-one-out";
  if (settings.accuracyWeight === "auto")
    settings.accuracyWeight = settings.validationRows === "leave-one-out" ? 1 : 0.5;
  return settings;
}

/**
 * The option, if any, that rules out leave-one-out. Its closed form gives the held-out rows only in the discriminant
 * axes, while other spaces, and eq. 12 and 13, need the whole rows.
 */
function leaveOneOutObstacle(settings: DEFESettings, byClasses: boolean): string | undefined {
  const { space, whitening, accuracyWeight, fitness } = settings;
  if (space !== "auto" && space !== "range-between") return "space";
  if (whitening === "total") return "whitening";
  if (fitness !== null) return "fitness";
  if (byClasses) return "resample";
  return accuracyWeight !== "auto" && accuracyWeight !== 1 ? "accuracyWeight" : undefined;
}

/** BEFE's settings: DEFE's, and those of the bag. */
export function withBagging(named: DEFEOptions & Partial<Bagging>): DEFESettings & Bagging {
  const { replicates = 9, resample = "auto", replicateShare = 0.75, fusion, ...shared } = named;
  const settings = withPreset(shared, resample === "classes");
  const defaultFusion = settings.preset === "paper" ? "vote" : "average";
  return { ...settings, replicates, resample, replicateShare, fusion: fusion ?? defaultFusion };
}

/** Whether these settings judge a search by out-of-fold scores, and not on the paper's validation rows. */
export function judgesOutOfFold({ validationRows }: Pick<DEFESettings, "validationRows">): boolean {
  return validationRows === "leave-one-out";
}

/** `validationRows` as a model records it. */
export function validationRowsOf({ validationRows }: DEFESettings): "leave-one-out" | number {
  return validationRows === "auto" ? 1 : validationRows;
}

/** The option, if any, that made the tuned preset take the paper's search although the caller did not ask for it. */
export function switchedBy(settings: DEFESettings & Partial<Bagging>): string | undefined {
  if (settings.validationRows !== "auto" || settings.preset === "paper" || !settings.evolve) return undefined;
  return leaveOneOutObstacle(settings, settings.resample === "classes");
}

/** The search's options that the caller has changed from the preset's values. */
export function changedSearchOptions(settings: DEFESettings): (keyof DEFESettings)[] {
  const { preset, components } = settings;
  const usual = withPreset({ preset, components });
  const names = ["populationSize", "generations", "crossoverRate", "mutationRate", "fitness"] as const;
  const changed: (keyof DEFESettings)[] = names.filter((name) => settings[name] !== usual[name]);
  // A model's own options hold the patience that went with `components: "auto"`.
  if (settings.patience !== usual.patience && settings.patience !== TUNED_PATIENCE) changed.push("patience");
  if (settings.accuracyWeight !== (judgesOutOfFold(settings) ? 1 : 0.5)) changed.push("accuracyWeight");
  if (typeof settings.validationRows === "number" && settings.validationRows !== 1) changed.push("validationRows");
  return changed;
}

/** The plan for these settings, on a table with these classes. */
export function planFit(settings: DEFESettings, { view, target: { counts } }: Table): Plan {
  const { scaling, kernel, whitening, shrinkage, distance, seed } = settings;
  const search = planSearch(settings, counts.length);
  if (kernel === "linear") requireRoom(view, namedNumber(settings.components), counts.length - 1, false);
  const isFew = search.kind === "overlap";
  // With one row in nearly every class, a column's variance all lies between the classes, and gives nothing to weight by.
  // Fisher weights compare class means, and would mute the very columns that an RBF kernel is for.
  const kind = isFew || kernel === "rbf" ? "standard" : "fisher";
  const automatic: Weighting =
    4 * (view.rows - counts.length) < counts.length ? WEIGHTINGS.none : { kind, roots: "if-better" };
  const eitherDistance: Distance[] = isFew || counts.length === 2 ? ["euclidean"] : ["euclidean", "cosine"];
  return {
    weighting: scaling === "auto" ? automatic : WEIGHTINGS[scaling],
    rivals: [],
    kernel,
    asPublished: isAsPublished(settings),
    grid: gridOf(
      whitening === "auto" ? "within" : whitening,
      namedNumber(shrinkage),
      isFew ? FEW_FEATURE_SHRINKAGES : SHRINKAGES,
    ),
    distances: distance === "auto" ? eitherDistance : [distance],
    search,
    seed,
  };
}

/** BEFE's plan: DEFE's, but where that would weight wide data by Fisher's ratio, the replicates have a choice. */
export function planBag(settings: DEFESettings, table: Table): Plan {
  const plan = planFit(settings, table);
  const { rows, columns } = table.view;
  // With many rows a column, whitening undoes any weighting, and there is nothing to choose.
  const hasChoice =
    settings.scaling === "auto" && plan.weighting.kind === "fisher" && judgesOutOfFold(settings) && 4 * columns > rows;
  return hasChoice ? { ...plan, rivals: ["sharp", "standard", "none"] } : plan;
}

function planSearch(settings: DEFESettings, classCount: number): SearchPlan {
  const components = namedNumber(settings.components);
  const evolution = evolutionOf(settings);
  if (judgesOutOfFold(settings)) {
    if (components === null) return settings.evolve ? { kind: "prune", evolution } : { kind: "first-axes", components };
    if (components >= classCount - 1) return { kind: "first-axes", components };
    return { kind: "overlap", components, evolution: settings.evolve ? evolution : null };
  }
  const nullSpace: Space[] = settings.whitening === "total" ? ["null-within"] : [];
  return {
    kind: "paper",
    spaces: settings.space === "auto" ? [...nullSpace, "range-between", "full"] : [settings.space],
    validationPerClass: settings.evolve ? (validationRowsOf(settings) as number) : 0,
    components,
    fitness: typeof settings.fitness === "function" ? settings.fitness : (settings.accuracyWeight as number),
    wholeSpaceCompetes: settings.preset !== "paper" && components === null,
    evolution,
  };
}

export function planResampling(settings: DEFESettings & Bagging, classCount: number): Resampling {
  const { resample, replicateShare } = settings;
  const wantsClasses = resample === "classes" || (resample === "auto" && !judgesOutOfFold(settings));
  return { by: wantsClasses && classCount >= LEAST_REPLICATE_CLASSES ? "classes" : "rows", share: replicateShare };
}

/** The options of the generation loop alone. */
export function evolutionOf(settings: Required<EvolutionOptions>): Required<EvolutionOptions> {
  const { populationSize, generations, crossoverRate, mutationRate, patience, seed } = settings;
  return { populationSize, generations, crossoverRate, mutationRate, patience, seed };
}
