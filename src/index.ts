export { type FittedPipeline, Pipeline } from "./compose/pipeline/fit.js";
export { type FittedTune, Tune, type TuneOptions } from "./compose/tune/fit.js";
export { type ErrorCode, EvofeatError } from "./data/errors.js";
export type {
  Classification,
  Classifier,
  Data,
  DataWithGaps,
  Estimator,
  Generation,
  Interval,
  IntervalOptions,
  Label,
  Labels,
  PredictOptions,
  Priors,
  Progress,
  Regressor,
  RunOptions,
  SeriesOptions,
  Tensor,
  Transformer,
} from "./data/interfaces.js";
export type { Split } from "./data/labels.js";
export type { Workers } from "./data/pool.js";
export { type ClassReport, classificationReport } from "./evaluation/classification-report.js";
export { type ColumnCorrelation, type ColumnStatistics, columnStatistics } from "./evaluation/column-statistics.js";
export { type Compared, type CompareOptions, type Comparison, compare } from "./evaluation/compare.js";
export { type CrossValidateOptions, type CrossValidation, crossValidate } from "./evaluation/cross-validate.js";
export { type PairOptions, type Pairs, pairFeatures } from "./evaluation/pair-features.js";
export { type PermutationOptions, type PermutationTest, permutationTest } from "./evaluation/permutation-test.js";
export type { Pooled } from "./evaluation/pooled.js";
export { explain } from "./explain/explain.js";
export { type Match, type RetrieveOptions, retrieve } from "./explain/retrieve.js";
export { useKernels } from "./kernels/module.js";
export type { LoadedModel } from "./load-model.js";
export { AutoClassifier, type AutoClassifierModel, type AutoClassifierOptions } from "./methods/auto/classifier/fit.js";
export { AutoRegressor, type AutoRegressorModel, type AutoRegressorOptions } from "./methods/auto/regressor/fit.js";
export { DirectLDA, type DirectLDAModel, type DirectLDAOptions } from "./methods/baselines/direct-lda.js";
export { NearestMean } from "./methods/baselines/nearest-mean.js";
export type { NearestMeanModel } from "./methods/baselines/nearest-mean-model.js";
export { ShrinkageLDA, type ShrinkageLDAModel, type ShrinkageLDAOptions } from "./methods/baselines/shrinkage-lda.js";
export {
  AssociativeClassifier,
  type AssociativeClassifierModel,
  type AssociativeClassifierOptions,
} from "./methods/bayes/associative.js";
export { NaiveBayes, type NaiveBayesModel, type NaiveBayesOptions } from "./methods/bayes/naive-bayes.js";
export type { BEFEModel } from "./methods/defe/befe.js";
export { BEFE, type BEFEOptions } from "./methods/defe/befe.js";
export { DEFE, type DEFEModel } from "./methods/defe/defe.js";
export {
  EvolutionaryPursuit,
  type EvolutionaryPursuitModel,
  type EvolutionaryPursuitOptions,
} from "./methods/defe/evolutionary-pursuit.js";
export type { DEFEOptions } from "./methods/defe/options.js";
export { OnlineLDA, type OnlineLDAOptions } from "./methods/online/fit.js";
export type { OnlineLDAModel } from "./methods/online/model.js";
export {
  BandSelection,
  type BandSelectionModel,
  type BandSelectionOptions,
} from "./methods/regression/band-selection.js";
export { PLS, type PLSModel, type PLSOptions } from "./methods/regression/pls.js";
export { Ridge, type RidgeModel, type RidgeOptions } from "./methods/regression/ridge.js";
export {
  ForwardSelection,
  type ForwardSelectionModel,
  type ForwardSelectionOptions,
} from "./methods/selection/forward-selection.js";
export { MRMR, type MRMRModel, type MRMROptions } from "./methods/selection/mrmr.js";
export {
  type InformationMatrix,
  mutualInformation,
  mutualInformationMatrix,
} from "./methods/selection/mutual-information.js";
export { SliceAggregate, type SliceAggregateModel } from "./methods/slicing/fit.js";
export type { SliceAggregateOptions } from "./methods/slicing/options.js";
export { SVM } from "./methods/svm/fit.js";
export type { SVMModel } from "./methods/svm/model.js";
export type { SVMOptions } from "./methods/svm/options.js";
export type { ClassifierModel } from "./models/classifier-model.js";
export type { Importance } from "./models/importance.js";
export type { RegressorModel } from "./models/regressor-model.js";
export { loadModel } from "./registry.js";
export { accuracy, balancedAccuracy, confusionMatrix } from "./scoring/label-metrics.js";
export type { Metric } from "./scoring/metric.js";
export { mae, r2, rmse } from "./scoring/number-metrics.js";
export { averagePrecision, precisionRecallCurve, rocAuc, rocCurve } from "./scoring/ranking-metrics.js";
export { perClassSplits, stratifiedFolds } from "./scoring/splits.js";
export { Convolutions } from "./steps/convolutions/fit.js";
export type { ConvolutionsModel, ConvolutionsOptions } from "./steps/convolutions/model.js";
export type { DiscretizeOptions } from "./steps/discretize/discretize.js";
export { DropConstant, type DropConstantModel } from "./steps/drop-constant/fit.js";
export { Gradients } from "./steps/gradients/fit.js";
export type { GradientsModel, GradientsOptions } from "./steps/gradients/model.js";
export { Impute } from "./steps/impute/fit.js";
export type { ImputeModel, ImputeOptions } from "./steps/impute/model.js";
export { Log } from "./steps/log/fit.js";
export type { LogModel, LogOptions } from "./steps/log/model.js";
export { Normalize } from "./steps/normalize/fit.js";
export type { NormalizeModel, NormalizeOptions } from "./steps/normalize/model.js";
export { PCA, type PCAOptions } from "./steps/pca/fit.js";
export type { PCAModel } from "./steps/pca/model.js";
export { PictureFeatures } from "./steps/picture/fit.js";
export type { PictureFeaturesModel, PictureFeaturesOptions } from "./steps/picture/model.js";
export { SavitzkyGolay } from "./steps/savitzky-golay/fit.js";
export type { SavitzkyGolayModel, SavitzkyGolayOptions } from "./steps/savitzky-golay/model.js";
export { SeriesFeatures } from "./steps/series/fit.js";
export type { SeriesFeaturesModel, SeriesFeaturesOptions } from "./steps/series/model.js";
export { Squash } from "./steps/squash/fit.js";
export type { SquashModel, SquashOptions } from "./steps/squash/model.js";
export { Standardize } from "./steps/standardize/fit.js";
export type { StandardizeModel } from "./steps/standardize/model.js";
