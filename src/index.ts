export {
  AssociativeClassifier,
  type AssociativeClassifierModel,
  type AssociativeClassifierOptions,
} from "./classifiers/associative.js";
export { NaiveBayes, type NaiveBayesModel, type NaiveBayesOptions } from "./classifiers/naive-bayes.js";
export { OnlineLDA, type OnlineLDAOptions } from "./classifiers/online-lda.js";
export { SVM } from "./classifiers/svm.js";
export type { SVMOptions } from "./classifiers/svm-options.js";
export { type ErrorCode, EvofeatError } from "./core/errors.js";
export type { Split } from "./core/folds.js";
export type {
  Classification,
  Classifier,
  Data,
  DataWithGaps,
  Estimator,
  Generation,
  Label,
  Labels,
  PredictOptions,
  Progress,
  RunOptions,
  Tensor,
  Transformer,
} from "./core/interfaces.js";
export type { Workers } from "./core/pool.js";
export { AutoClassifier, type AutoClassifierModel, type AutoClassifierOptions } from "./ensemble/auto-classifier.js";
export { type FittedTune, Tune, type TuneOptions } from "./ensemble/tune.js";
export { type ClassReport, classificationReport } from "./evaluation/classification-report.js";
export { type ColumnStatistics, columnStatistics } from "./evaluation/column-statistics.js";
export { type Compared, type CompareOptions, type Comparison, compare } from "./evaluation/compare.js";
export { type CrossValidateOptions, type CrossValidation, crossValidate } from "./evaluation/cross-validate.js";
export { accuracy, balancedAccuracy, confusionMatrix } from "./evaluation/label-metrics.js";
export { type PairOptions, type Pairs, pairFeatures } from "./evaluation/pair-features.js";
export { type PermutationOptions, type PermutationTest, permutationTest } from "./evaluation/permutation-test.js";
export type { Pooled } from "./evaluation/pooled.js";
export { averagePrecision, precisionRecallCurve, rocAuc, rocCurve } from "./evaluation/ranking-metrics.js";
export type { Metric } from "./evaluation/scoring.js";
export { perClassSplits, stratifiedFolds } from "./evaluation/splits.js";
export type { BEFEModel } from "./extraction/befe.js";
export { BEFE, type BEFEOptions } from "./extraction/befe.js";
export { DEFE, type DEFEModel } from "./extraction/defe.js";
export { DirectLDA, type DirectLDAModel, type DirectLDAOptions } from "./extraction/direct-lda.js";
export { NearestMean } from "./extraction/nearest-mean.js";
export type { DEFEOptions } from "./extraction/options.js";
export { PCA, type PCAOptions } from "./extraction/pca.js";
export {
  EvolutionaryPursuit,
  type EvolutionaryPursuitModel,
  type EvolutionaryPursuitOptions,
} from "./extraction/pursuit.js";
export { ShrinkageLDA, type ShrinkageLDAModel, type ShrinkageLDAOptions } from "./extraction/shrinkage-lda.js";
export { useKernels } from "./kernels/module.js";
export type { ClassifierModel } from "./models/classifier-model.js";
export type { ConvolutionsModel, ConvolutionsOptions } from "./models/convolutions-model.js";
export type { GradientsModel, GradientsOptions } from "./models/gradients-model.js";
export type { Importance } from "./models/importance.js";
export type { ImputeModel, ImputeOptions } from "./models/impute-model.js";
export type { LoadedModel } from "./models/load-model.js";
export type { LogModel, LogOptions } from "./models/log-model.js";
export type { NearestMeanModel } from "./models/nearest-mean-model.js";
export type { NormalizeModel, NormalizeOptions } from "./models/normalize-model.js";
export type { OnlineLDAModel } from "./models/online-model.js";
export type { PCAModel } from "./models/pca-model.js";
export type { SavitzkyGolayModel, SavitzkyGolayOptions } from "./models/savitzky-golay-model.js";
export type { SquashModel, SquashOptions } from "./models/squash-model.js";
export type { StandardizeModel } from "./models/standardize-model.js";
export type { SVMModel } from "./models/svm-model.js";
export { Convolutions } from "./preprocess/convolutions.js";
export type { DiscretizeOptions } from "./preprocess/discretize.js";
export { DropConstant, type DropConstantModel } from "./preprocess/drop-constant.js";
export { Gradients } from "./preprocess/gradients.js";
export { Impute } from "./preprocess/impute.js";
export { Log } from "./preprocess/log.js";
export { Normalize } from "./preprocess/normalize.js";
export { type FittedPipeline, Pipeline } from "./preprocess/pipeline.js";
export { SavitzkyGolay } from "./preprocess/savitzky-golay.js";
export { Squash } from "./preprocess/squash.js";
export { Standardize } from "./preprocess/standardize.js";
export { loadModel } from "./registry.js";
export {
  ForwardSelection,
  type ForwardSelectionModel,
  type ForwardSelectionOptions,
} from "./selection/forward-selection.js";
export { MRMR, type MRMRModel, type MRMROptions } from "./selection/mrmr.js";
export { type InformationMatrix, mutualInformation, mutualInformationMatrix } from "./selection/mutual-information.js";
export type { SliceAggregateOptions } from "./slicing/plan.js";
export { SliceAggregate, type SliceAggregateModel } from "./slicing/slice-aggregate.js";
