import { Pipeline, pipelineRules } from "./compose/pipeline/fit.js";
import { Tune, tuneRules } from "./compose/tune/fit.js";
import { EvofeatError, show } from "./data/errors.js";
import type { BaseEstimator } from "./data/estimator.js";
import type { Estimator } from "./data/interfaces.js";
import type { Rule } from "./data/options.js";
import { type LoadedModel, rebuildModel } from "./load-model.js";
import { AutoClassifier, autoClassifierRules } from "./methods/auto/classifier/fit.js";
import { AutoRegressor, autoRegressorRules } from "./methods/auto/regressor/fit.js";
import { DirectLDA, directLDARules } from "./methods/baselines/direct-lda.js";
import { NearestMean } from "./methods/baselines/nearest-mean.js";
import { ShrinkageLDA, shrinkageLDARules } from "./methods/baselines/shrinkage-lda.js";
import { AssociativeClassifier, associativeRules } from "./methods/bayes/associative.js";
import { NaiveBayes, naiveBayesRules } from "./methods/bayes/naive-bayes.js";
import { BEFE, befeRules } from "./methods/defe/befe.js";
import { DEFE } from "./methods/defe/defe.js";
import { EvolutionaryPursuit, pursuitRules } from "./methods/defe/evolutionary-pursuit.js";
import { defeRules } from "./methods/defe/options.js";
import { OnlineLDA, onlineRules } from "./methods/online/fit.js";
import { BandSelection, bandSelectionRules } from "./methods/regression/band-selection.js";
import { PLS, plsRules } from "./methods/regression/pls.js";
import { Ridge, ridgeRules } from "./methods/regression/ridge.js";
import { ForwardSelection, forwardSelectionRules } from "./methods/selection/forward-selection.js";
import { MRMR, mrmrRules } from "./methods/selection/mrmr.js";
import { SliceAggregate } from "./methods/slicing/fit.js";
import { sliceAggregateRules } from "./methods/slicing/options.js";
import { SVM } from "./methods/svm/fit.js";
import { svmRules } from "./methods/svm/options.js";
import type { BaseModel } from "./models/base-model.js";
import { Convolutions } from "./steps/convolutions/fit.js";
import { convolutionsRules } from "./steps/convolutions/model.js";
import { DropConstant } from "./steps/drop-constant/fit.js";
import { Gradients } from "./steps/gradients/fit.js";
import { gradientsRules } from "./steps/gradients/model.js";
import { Impute, imputeRules } from "./steps/impute/fit.js";
import { Log } from "./steps/log/fit.js";
import { logRules } from "./steps/log/model.js";
import { Normalize } from "./steps/normalize/fit.js";
import { normalizeRules } from "./steps/normalize/model.js";
import { PCA, pcaRules } from "./steps/pca/fit.js";
import { PictureFeatures } from "./steps/picture/fit.js";
import { pictureFeaturesRules } from "./steps/picture/model.js";
import { SavitzkyGolay } from "./steps/savitzky-golay/fit.js";
import { savitzkyGolayRules } from "./steps/savitzky-golay/model.js";
import { SeriesFeatures } from "./steps/series/fit.js";
import { seriesFeaturesRules } from "./steps/series/model.js";
import { Squash } from "./steps/squash/fit.js";
import { Standardize } from "./steps/standardize/fit.js";

/** What a method and its models can do, so that no caller need know methods by name. */
export type Trait =
  | "classifies"
  /** Its model predicts a number. */
  | "regresses"
  | "transforms"
  | "needs-labels"
  /** Its y holds numbers, and not classes. */
  | "needs-numbers"
  /** Its model has `selected`, and passes those columns on. */
  | "selects"
  /** Each output column stands for the input column at its place. */
  | "keeps-columns"
  | "fills-missing"
  /** It is built from other estimators, whose traits it takes, so a name alone cannot make one. */
  | "composite";

export interface Method {
  /** Takes an estimator's `options`, with any estimators among them already built. */
  readonly Estimator: new (
    options: never,
  ) => BaseEstimator<object> & Estimator;
  /** What each of its options accepts. */
  readonly rules: Readonly<Record<string, Rule>>;
  readonly traits: readonly Trait[];
}

const CLASSIFIER: readonly Trait[] = ["classifies", "needs-labels"];
const REGRESSOR: readonly Trait[] = ["regresses", "needs-labels", "needs-numbers"];
const EXTRACTOR: readonly Trait[] = [...CLASSIFIER, "transforms"];
const SELECTOR: readonly Trait[] = ["transforms", "needs-labels", "selects"];
const COLUMN_STEP: readonly Trait[] = ["transforms", "keeps-columns"];

/** Every method, by the name that saved models, workers and the command use. */
export const methods: Readonly<Record<string, Method>> = {
  "auto-classifier": { Estimator: AutoClassifier, rules: autoClassifierRules, traits: CLASSIFIER },
  "auto-regressor": { Estimator: AutoRegressor, rules: autoRegressorRules, traits: REGRESSOR },
  ridge: { Estimator: Ridge, rules: ridgeRules, traits: REGRESSOR },
  pls: { Estimator: PLS, rules: plsRules, traits: [...REGRESSOR, "transforms"] },
  "band-selection": { Estimator: BandSelection, rules: bandSelectionRules, traits: [...SELECTOR, "needs-numbers"] },
  defe: { Estimator: DEFE, rules: defeRules, traits: EXTRACTOR },
  befe: { Estimator: BEFE, rules: befeRules, traits: EXTRACTOR },
  "evolutionary-pursuit": { Estimator: EvolutionaryPursuit, rules: pursuitRules, traits: EXTRACTOR },
  "direct-lda": { Estimator: DirectLDA, rules: directLDARules, traits: EXTRACTOR },
  pca: { Estimator: PCA, rules: pcaRules, traits: ["transforms"] },
  "shrinkage-lda": { Estimator: ShrinkageLDA, rules: shrinkageLDARules, traits: EXTRACTOR },
  "slice-aggregate": { Estimator: SliceAggregate, rules: sliceAggregateRules, traits: CLASSIFIER },
  mrmr: { Estimator: MRMR, rules: mrmrRules, traits: SELECTOR },
  "forward-selection": { Estimator: ForwardSelection, rules: forwardSelectionRules, traits: SELECTOR },
  "naive-bayes": { Estimator: NaiveBayes, rules: naiveBayesRules, traits: CLASSIFIER },
  associative: { Estimator: AssociativeClassifier, rules: associativeRules, traits: CLASSIFIER },
  "nearest-mean": { Estimator: NearestMean, rules: {}, traits: CLASSIFIER },
  "online-lda": { Estimator: OnlineLDA, rules: onlineRules, traits: CLASSIFIER },
  "drop-constant": { Estimator: DropConstant, rules: {}, traits: ["transforms", "selects"] },
  standardize: { Estimator: Standardize, rules: {}, traits: COLUMN_STEP },
  impute: { Estimator: Impute, rules: imputeRules, traits: [...COLUMN_STEP, "fills-missing"] },
  normalize: { Estimator: Normalize, rules: normalizeRules, traits: COLUMN_STEP },
  log: { Estimator: Log, rules: logRules, traits: COLUMN_STEP },
  squash: { Estimator: Squash, rules: {}, traits: COLUMN_STEP },
  "savitzky-golay": { Estimator: SavitzkyGolay, rules: savitzkyGolayRules, traits: COLUMN_STEP },
  convolutions: { Estimator: Convolutions, rules: convolutionsRules, traits: ["transforms"] },
  gradients: { Estimator: Gradients, rules: gradientsRules, traits: ["transforms"] },
  "series-features": { Estimator: SeriesFeatures, rules: seriesFeaturesRules, traits: ["transforms"] },
  "picture-features": { Estimator: PictureFeatures, rules: pictureFeaturesRules, traits: ["transforms"] },
  pipeline: { Estimator: Pipeline, rules: pipelineRules, traits: ["composite"] },
  tune: { Estimator: Tune, rules: tuneRules, traits: ["composite"] },
  svm: { Estimator: SVM, rules: svmRules, traits: CLASSIFIER },
};

/** False for a name that is not in the registry. */
export function hasTrait(method: string, trait: Trait): boolean {
  return Object.hasOwn(methods, method) && methods[method].traits.includes(trait);
}

export function createEstimator(method: string, options: object = {}): BaseEstimator<object> & Estimator {
  if (!Object.hasOwn(methods, method)) {
    const known = Object.keys(methods).join(", ");
    throw new EvofeatError("INVALID_OPTION", `There is no method ${show(method)}. Use one of ${known}.`);
  }
  return new methods[method].Estimator(options as never);
}

/**
 * Rebuilds a model from the text that `JSON.stringify(model)` gave, or from that text parsed. Unlike the `loadModel` of
 * evofeat/runtime, it also rebuilds the estimators among the model's options, so that they can be fitted again.
 */
export function loadModel<Model extends BaseModel = LoadedModel>(saved: string | object): Model {
  return rebuildModel(saved, createEstimator) as Model;
}
