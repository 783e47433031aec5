import { AssociativeClassifier, associativeRules } from "./classifiers/associative.js";
import { NaiveBayes, naiveBayesRules } from "./classifiers/naive-bayes.js";
import { OnlineLDA, onlineRules } from "./classifiers/online-lda.js";
import { SVM } from "./classifiers/svm.js";
import { svmRules } from "./classifiers/svm-options.js";
import { EvofeatError, show } from "./core/errors.js";
import type { BaseEstimator } from "./core/estimator.js";
import type { Estimator } from "./core/interfaces.js";
import type { BaseModel } from "./core/model.js";
import type { Rule } from "./core/options.js";
import { AutoClassifier, autoClassifierRules } from "./ensemble/auto-classifier.js";
import { Tune, tuneRules } from "./ensemble/tune.js";
import { BEFE, befeRules } from "./extraction/befe.js";
import { DEFE } from "./extraction/defe.js";
import { DirectLDA, directLDARules } from "./extraction/direct-lda.js";
import { NearestMean } from "./extraction/nearest-mean.js";
import { defeRules } from "./extraction/options.js";
import { PCA, pcaRules } from "./extraction/pca.js";
import { EvolutionaryPursuit, pursuitRules } from "./extraction/pursuit.js";
import { ShrinkageLDA, shrinkageLDARules } from "./extraction/shrinkage-lda.js";
import { convolutionsRules } from "./models/convolutions-model.js";
import { gradientsRules } from "./models/gradients-model.js";
import { type LoadedModel, rebuildModel } from "./models/load-model.js";
import { logRules } from "./models/log-model.js";
import { normalizeRules } from "./models/normalize-model.js";
import { savitzkyGolayRules } from "./models/savitzky-golay-model.js";
import { Convolutions } from "./preprocess/convolutions.js";
import { DropConstant } from "./preprocess/drop-constant.js";
import { Gradients } from "./preprocess/gradients.js";
import { Impute, imputeRules } from "./preprocess/impute.js";
import { Log } from "./preprocess/log.js";
import { Normalize } from "./preprocess/normalize.js";
import { Pipeline, pipelineRules } from "./preprocess/pipeline.js";
import { SavitzkyGolay } from "./preprocess/savitzky-golay.js";
import { Squash } from "./preprocess/squash.js";
import { Standardize } from "./preprocess/standardize.js";
import { ForwardSelection, forwardSelectionRules } from "./selection/forward-selection.js";
import { MRMR, mrmrRules } from "./selection/mrmr.js";
import { sliceAggregateRules } from "./slicing/plan.js";
import { SliceAggregate } from "./slicing/slice-aggregate.js";

/** What a method and its models can do, so that no caller need know methods by name. */
export type Trait =
  | "classifies"
  | "transforms"
  | "needs-labels"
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
const EXTRACTOR: readonly Trait[] = [...CLASSIFIER, "transforms"];
const SELECTOR: readonly Trait[] = ["transforms", "needs-labels", "selects"];
const COLUMN_STEP: readonly Trait[] = ["transforms", "keeps-columns"];

/** Every method, by the name that saved models, workers and the command use. */
export const methods: Readonly<Record<string, Method>> = {
  "auto-classifier": { Estimator: AutoClassifier, rules: autoClassifierRules, traits: CLASSIFIER },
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
 * evofeat/runtime, it also rebuilds the estimators among the model's options, so that they can be fitted again, and
 * it leaves a method that the model lacks undefined, since released programs test for one that way.
 */
export function loadModel<Model extends BaseModel = LoadedModel>(saved: string | object): Model {
  return rebuildModel(saved, createEstimator) as Model;
}
